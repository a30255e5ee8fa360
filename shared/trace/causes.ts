import { search } from '../search';
import type { Gap } from './gaps';
import { freedAt } from './idle';
import type { Row, Track, TraceLayout } from './layout';
import { HOST_TYPES, type Command, type Trace } from './model';
import { firstFrom } from './series';
import { clamp } from './viewport';

/** Where some idle time went. */
export interface Cause {
  /** `host`: a recorded span, which `label` names. The others are in `CAUSES`. */
  readonly kind: 'host' | keyof typeof CAUSES;
  readonly label: string;
}

export interface Share extends Cause {
  readonly ns: number;
}

const CAUSES = {
  unexplained: 'Not explained: nothing was recorded',
  imprecise: "Not explained: within the clocks' error",
  application: "The application's own code, between calls",
  dependency: 'Waiting for a user event or another device',
  queued: 'Enqueued, not yet submitted',
  enqueued: 'Enqueued, not yet started',
  driver: 'Waiting for the driver',
  compile: 'Waiting for the driver (probably compiling)',
  ended: 'No more commands for this device',
} as const;
const KINDS = Object.keys(CAUSES) as (keyof typeof CAUSES)[];
const INDEX = Object.fromEntries(KINDS.map((kind, i) => [kind, i])) as Record<
  keyof typeof CAUSES,
  number
>;

const activityOf = ({ type, label }: Command): string =>
  `Host: ${type === HOST_TYPES.wait ? `waiting in ${label}` : label}`;

const isEnqueue = ({ label }: Command) => label.startsWith('clEnqueue');

/** How far the host's spans may be from their true place at a time, if the trace says. */
export function clockErrorAt({ clockErrors }: Trace, time: number): number | undefined {
  if (!clockErrors?.length) return undefined;
  const next = search(1, clockErrors.length, (i) => clockErrors[i]!.from > time);
  return clockErrors[next - 1]!.ns;
}

/**
 * Splits gaps among causes. Once the command that ends a gap is enqueued, its own timestamps tell
 * what it waited for. Before that, the spans of the thread that enqueued it tell what the host did.
 */
export class GapExplainer {
  readonly causes: Cause[] = KINDS.map((kind) => ({ kind, label: CAUSES[kind] }));
  /** For each cause, what `add` has given it so far. */
  readonly sums: Float64Array;
  private readonly trace: Trace;
  private readonly threads: readonly Track[];
  private readonly causeOfSpan: readonly number[];
  private readonly threadOfCommand: readonly (Track | undefined)[];
  private readonly compiled: ReadonlyMap<number, number>;
  /** Every call was recorded, so what lies between two is the application's. A job has no such. */
  private readonly ofApplication: boolean;
  /** Where the last search of each row ended. Gaps mostly come in order. */
  private readonly cursors = new Map<Row, number>();

  constructor({ trace, tracks, compiles }: TraceLayout) {
    this.trace = trace;
    const spans = trace.host?.commands ?? [];
    const known = new Map<string, number>();
    this.causeOfSpan = spans.map(activityOf).map((label) => {
      if (!known.has(label)) known.set(label, this.causes.push({ kind: 'host', label }) - 1);
      return known.get(label)!;
    });
    this.sums = new Float64Array(this.causes.length);
    this.threads = tracks.filter(({ host }) => host);
    const named = new Map(this.threads.map((thread) => [thread.queue, thread]));
    const only = named.size === 1 ? this.threads[0] : undefined;
    this.threadOfCommand = trace.commands.map(({ thread }) => (thread ? named.get(thread) : only));
    this.compiled = new Map(compiles.map(({ before, from }) => [before, from]));
    this.ofApplication = spans.some(isEnqueue) && !trace.commands.some(({ path }) => path);
  }

  /** The parts of one gap, largest first. They add up to its length. */
  explain(gap: Gap): Share[] {
    this.sums.fill(0);
    this.add(gap);
    return this.shares();
  }

  shares(): Share[] {
    return this.causes
      .flatMap((cause, i) => (this.sums[i] ? { ...cause, ns: this.sums[i] } : []))
      .sort((a, b) => b.ns - a.ns);
  }

  add({ from, to, before }: Gap): void {
    const { trace, sums } = this;
    if (before === undefined) return void (sums[INDEX.ended]! += to - from);
    const queued = clamp(trace.queued[before]!, from, to);
    const free = Math.min(to, freedAt(trace, before, queued));
    // Where a trace doesn't tell when a command was submitted, it has the start in its place.
    const told = trace.submit[before]! < to;
    const submitted = told ? Math.max(free, trace.submit[before]!) : free;
    const compiling = Math.max(submitted, this.compiled.get(before) ?? to);
    sums[INDEX.dependency]! += free - queued;
    sums[INDEX.queued]! += submitted - free;
    sums[told ? INDEX.driver : INDEX.enqueued]! += compiling - submitted;
    sums[INDEX.compile]! += to - compiling;
    if (queued === from) return;

    const thread = this.threadOfCommand[trace.command[before]!] ?? this.enqueuerAt(queued);
    if (!thread) sums[INDEX.unexplained]! += queued - from;
    else if (queued - from <= (clockErrorAt(trace, queued) ?? 0))
      sums[INDEX.imprecise]! += queued - from;
    else this.addSpans(thread, thread.rows.length - 1, from, queued);
  }

  /** The one thread that was in a call to enqueue. */
  private enqueuerAt(time: number): Track | undefined {
    const enqueuing = (row: Row) => {
      const span = row.events[firstFrom(row, time + 1) - 1];
      const { commands, command } = row.source;
      return span !== undefined && row.to[span]! >= time && isEnqueue(commands[command[span]!]!);
    };
    const found = this.threads.filter(({ rows }) => rows.some(enqueuing));
    return found.length === 1 ? found[0] : undefined;
  }

  /** A span that lies inside another is in a deeper row, and is the one that counts. */
  private addSpans(thread: Track, depth: number, from: number, to: number): void {
    if (to <= from) return;
    if (depth < 0) return this.addUncovered(thread, from, to);
    const row = thread.rows[depth]!;
    const { events, furthest, source } = row;
    const cursor = this.cursors.get(row) ?? 0;
    const next = firstFrom(row, from, row.from[events[cursor - 1]!]! < from ? cursor : 0);
    this.cursors.set(row, next);
    let reached = from;
    for (let i = Math.max(0, next - 1); i < events.length && reached < to; i++) {
      const span = i < next ? furthest[i]! : events[i]!;
      const begins = Math.max(reached, row.from[span]!);
      const ends = Math.min(to, row.to[span]!);
      if (begins >= to) break;
      if (ends <= begins) continue;
      this.addSpans(thread, depth - 1, reached, begins);
      this.sums[this.causeOfSpan[source.command[span]!]!]! += ends - begins;
      reached = ends;
    }
    this.addSpans(thread, depth - 1, reached, to);
  }

  private addUncovered({ events }: Track, from: number, to: number): void {
    const { start } = this.trace.host!;
    const between = from >= start[events[0]!]! && from <= start[events[events.length - 1]!]!;
    this.sums[this.ofApplication && between ? INDEX.application : INDEX.unexplained]! += to - from;
  }
}
