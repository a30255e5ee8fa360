import { formatShape } from '../format';
import { volumeOf } from '../sizes';
import type { Command, Trace } from './model';
import { keeping, sortedBy } from './order';
import type { Pausable } from './slices';
import type { TimeRange } from './viewport';

/** Which events are wanted. */
export interface Filter {
  /** Words that must all be in a command's label, type, queue, sizes or arguments. */
  readonly query: string;
  /** They must run within it, at least in part. */
  readonly range?: TimeRange;
}

const textOf = ({ label, type, queue, global = [], local = [], args = {} }: Command): string =>
  [label, type.replace(/^CL_COMMAND_/, ''), queue, formatShape(global), formatShape(local)]
    .concat(Object.values(args))
    .join('\n')
    .toLowerCase();

/** For each of a trace's commands, whether the query finds it. */
export function matchesOf({ commands }: Trace, query: string): boolean[] {
  // Every type has this prefix, in which a search for "m" or "and" would find everything.
  const words = query.toLowerCase().replaceAll('cl_command_', '').match(/\S+/g);
  return commands.map((command) => {
    const text = words ? textOf(command) : '';
    return !words || words.every((word) => text.includes(word));
  });
}

/** Keeps the order of `among`. */
export function* eventsPassing(
  trace: Trace,
  { query, range }: Filter,
  among: Uint32Array,
): Pausable<Uint32Array> {
  if (!query && !range) return among;
  const { command, start, end } = trace;
  const matches = matchesOf(trace, query);
  const { from, to } = range ?? { from: -Infinity, to: Infinity };
  return yield* keeping(among, (i) => matches[command[i]!]! && end[i]! >= from && start[i]! <= to);
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

function ranked(trace: Trace, compare: (a: Command, b: Command) => number) {
  const sorted = [...trace.commands].sort(compare);
  const ranks = new Map<Command, number>();
  sorted.forEach((command, i) => {
    const tied = i > 0 && compare(sorted[i - 1]!, command) === 0;
    ranks.set(command, tied ? ranks.get(sorted[i - 1]!)! : i);
  });
  const rankOf = trace.commands.map((command) => ranks.get(command)!);
  return (event: number) => rankOf[trace.command[event]!]!;
}

const sizeOf = ({ global, bytes }: Command) => (global ? volumeOf(global) : (bytes ?? 0));

const KEYS = {
  type: (trace) => ranked(trace, (a, b) => byName(a.type, b.type)),
  label: (trace) => ranked(trace, (a, b) => byName(a.label, b.label)),
  queue: (trace) => ranked(trace, (a, b) => byName(a.queue, b.queue)),
  size: (trace) => ranked(trace, (a, b) => sizeOf(a) - sizeOf(b)),
  start: (trace) => (event) => trace.start[event]!,
  duration: (trace) => (event) => trace.end[event]! - trace.start[event]!,
} satisfies Record<string, (trace: Trace) => (event: number) => number>;

export type EventKey = keyof typeof KEYS;

export interface Sort<Key> {
  readonly key: Key;
  readonly descending: boolean;
}

export function sortEvents(
  trace: Trace,
  events: Uint32Array,
  sort: Sort<EventKey>,
): Pausable<Uint32Array> {
  const keyOf = KEYS[sort.key](trace);
  return sortedBy(events, sort.descending ? (event) => -keyOf(event) : keyOf);
}

export function sortRecords<Key extends string, Item extends Record<Key, string | number>>(
  items: readonly Item[],
  { key, descending }: Sort<Key>,
): Item[] {
  const compare = (a: string | number, b: string | number) =>
    typeof a === 'number' ? (a || 0) - (Number(b) || 0) : byName(a, String(b));
  return [...items].sort((a, b) => compare(a[key], b[key]) * (descending ? -1 : 1));
}
