import { search } from '../search';
import { waitsOf } from './columns';
import { kindOf } from './events';
import type { Series } from './layout';
import type { Trace } from './model';
import type { TimeRange } from './viewport';

/** A time in which the device ran nothing. */
export interface Gap extends TimeRange {
  /** The command that ended it. */
  readonly before: number;
}

/** Loading a cached kernel, or waking a thread, takes a few milliseconds at most. */
const LEAST_COMPILE_NS = 10e6;

/** The time from all before a position to the event there. It is no gap if it runs backwards. */
const gapAt = ({ events, furthest, from, to }: Series, position: number): Gap => ({
  from: to[furthest[position - 1]!]!,
  to: from[events[position]!]!,
  before: events[position]!,
});

/** The gaps in view that last `least` or more. The cost follows the view, not the events. */
export function gapsIn(busy: Series, view: TimeRange, least: number): Gap[] {
  const { events, from } = busy;
  const gaps: Gap[] = [];
  for (let time = view.from; time <= view.to;) {
    const next = search(1, events.length, (i) => from[events[i]!]! > time);
    if (next >= events.length) break;
    const gap = gapAt(busy, next);
    if (gap.to - gap.from >= least && gap.from <= view.to) gaps.push(gap);
    time = Math.max(time + least, gap.to);
  }
  return gaps;
}

/** How long anything ran within `range`. Commands that overlap count once. */
export function busyTime({ events, furthest, from, to }: Series, range: TimeRange): number {
  let [total, reached] = [0, range.from];
  const first = search(0, events.length, (i) => to[furthest[i]!]! > range.from);
  for (let i = first; i < events.length && from[events[i]!]! < range.to; i++) {
    const end = Math.min(to[events[i]!]!, range.to);
    if (end <= reached) continue;
    total += end - Math.max(reached, from[events[i]!]!);
    reached = end;
  }
  return total;
}

/** The longest gap that is not before one of `except`. */
export function longestGap(busy: Series, except: ReadonlySet<number>): Gap | undefined {
  const { events, furthest, from, to } = busy;
  let [longest, position] = [0, 0];
  for (let i = 1; i < events.length; i++) {
    const length = from[events[i]!]! - to[furthest[i - 1]!]!;
    if (length > longest && !except.has(events[i]!)) [longest, position] = [length, i];
  }
  return position ? gapAt(busy, position) : undefined;
}

/**
 * Where a driver compiled a kernel for its first launch at some size. No driver reports that: it
 * shows as a long time between submit and start, with the device free and nothing to wait for.
 */
export function compilesOf(trace: Trace, busy: Series): Gap[] {
  const unseen = trace.commands.map((command) => kindOf(command) === 'kernel');
  const launched = new Set<string>();
  const compiles: Gap[] = [];
  for (let i = 0; i < busy.events.length; i++) {
    const event = busy.events[i]!;
    const index = trace.command[event]!;
    if (!unseen[index]) continue;
    unseen[index] = false;
    const { label, local, global } = trace.commands[index]!;
    // With no local size, the driver chooses one from the global size.
    const variant = `${label} ${local ?? `for ${global}`}`;
    if (launched.has(variant)) continue;
    launched.add(variant);
    const ready = waitsOf(trace, event).reduce(
      (latest, awaited) => Math.max(latest, trace.end[awaited]!),
      Math.max(trace.submit[event]!, i ? gapAt(busy, i).from : -Infinity),
    );
    const to = trace.start[event]!;
    if (to - ready >= LEAST_COMPILE_NS) compiles.push({ from: ready, to, before: event });
  }
  return compiles;
}
