import { isLaunch } from '../opencl/command-types';
import { search } from '../search';
import { waitsOf } from './columns';
import type { Series } from './layout';
import type { Command, Trace } from './model';
import { spanOf, type TimeRange } from './viewport';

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

/** How long any of the commands that are `wanted`, by their index, ran. */
export function timeCovered(trace: Trace, { events }: Series, wanted: readonly boolean[]): number {
  let [total, reached] = [0, -Infinity];
  for (const event of events) {
    const end = trace.end[event]!;
    if (!wanted[trace.command[event]!] || end <= reached) continue;
    total += end - Math.max(reached, trace.start[event]!);
    reached = end;
  }
  return total;
}

/** The upload before a job's steps or the download after them, which the job does not list. */
export const isAdded = ({ path }: Command): boolean => path?.[0] === 'buffers';

/**
 * Why nothing ran. `added`: the workbench waited, after its upload or before its download. `host`:
 * the next command was not yet enqueued. `gate`: it waited for a user event. `driver`: it was
 * enqueued, and free to start.
 */
export type IdleCause = 'added' | 'host' | 'gate' | 'driver';

/** The gaps between a trace's commands, less the compiles in them. */
export function idleOf(trace: Trace, busy: Series, compiles: readonly Gap[]) {
  const { events, furthest, from, to } = busy;
  const compiledFrom = new Map(compiles.map((gap) => [gap.before, gap.from]));
  const added = trace.commands.map(isAdded);
  const causes: Record<IdleCause, number> = { added: 0, host: 0, gate: 0, driver: 0 };
  let [ns, compiling] = [0, 0];
  let longest: Gap | undefined;
  for (let i = 1; i < events.length; i++) {
    const [before, last] = [events[i]!, furthest[i - 1]!];
    const [began, ended] = [to[last]!, compiledFrom.get(before) ?? from[before]!];
    compiling += from[before]! - ended;
    if (!(ended > began)) continue;
    ns += ended - began;
    if (!longest || ended - began > spanOf(longest)) longest = { from: began, to: ended, before };

    const within = (time: number) => Math.min(ended, Math.max(began, time));
    const queued = within(trace.queued[before]!);
    const awaited = trace.waits ? waitsOf(trace, before) : [];
    const free = within(awaited.reduce((time, other) => Math.max(time, trace.end[other]!), queued));
    const bordered = added[trace.command[before]!] || added[trace.command[last]!];
    causes[bordered ? 'added' : 'host'] += queued - began;
    causes.gate += free - queued;
    causes[added[trace.command[before]!] ? 'added' : 'driver'] += ended - free;
  }
  const whole = events.length ? to[furthest.at(-1)!]! - from[events[0]!]! : 0;
  return { ns, span: whole - compiling, compiling, causes, longest };
}

/**
 * Where a driver compiled a kernel for its first launch at some size. No driver reports that: it
 * shows as a long time between submit and start, with the device free and nothing to wait for.
 */
export function compilesOf(trace: Trace, busy: Series): Gap[] {
  const unseen = trace.commands.map(isLaunch);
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
