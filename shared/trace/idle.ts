import { isLaunch } from '../opencl/command-types';
import { waitsOf } from './columns';
import type { Command, Trace } from './model';
import { keeping } from './order';
import { seriesOf, type Series } from './series';
import { inSlices, type Pausable } from './slices';
import { clamp, spanOf, type TimeRange } from './viewport';

/** A time before a command in which the driver probably compiled it. */
export interface Compile extends TimeRange {
  readonly before: number;
}

/** Loading a cached kernel, or waking a thread, takes a few milliseconds at most. */
const LEAST_COMPILE_NS = 10e6;

/** All that kept a device at work. A user event is the host's doing, though among the commands. */
export function* busyOf(trace: Trace, ordered: Uint32Array): Pausable<Series> {
  const onDevice = trace.commands.map(({ type }) => type !== 'CL_COMMAND_USER');
  const events = onDevice.includes(false)
    ? yield* keeping(ordered, (event) => onDevice[trace.command[event]!]!)
    : ordered;
  return yield* seriesOf(events, trace.start, trace.end);
}

/** How long any of the commands that are `wanted`, by their index, ran. */
export function* timeCovered(
  trace: Trace,
  { events }: Series,
  wanted: readonly boolean[],
): Pausable<number> {
  const covered = { ns: 0, until: -Infinity };
  yield* inSlices(events.length, (from, to) => {
    for (let i = from; i < to; i++) {
      const event = events[i]!;
      const end = trace.end[event]!;
      if (!wanted[trace.command[event]!] || end <= covered.until) continue;
      covered.ns += end - Math.max(covered.until, trace.start[event]!);
      covered.until = end;
    }
  });
  return covered.ns;
}

/** When the last of the commands that an event waited for ended, or `least` if that is later. */
export const freedAt = (trace: Trace, event: number, least: number): number =>
  trace.waits
    ? waitsOf(trace, event).reduce((time, other) => Math.max(time, trace.end[other]!), least)
    : least;

/** The upload before a job's steps or the download after them, which the job does not list. */
export const isAdded = ({ path }: Command): boolean => path?.[0] === 'buffers';

/**
 * Why nothing ran. `added`: the workbench waited, after its upload or before its download. `host`:
 * the next command was not yet enqueued. `gate`: it waited for a user event. `driver`: it was
 * enqueued, and free to start.
 */
export type IdleCause = 'added' | 'host' | 'gate' | 'driver';

/** The gaps between a trace's commands, less the compiles in them. */
export function* idleOf(trace: Trace, busy: Series, compiles: readonly Compile[]) {
  const { events, furthest, from, to } = busy;
  const compiledFrom = new Map(compiles.map((gap) => [gap.before, gap.from]));
  const added = trace.commands.map(isAdded);
  const causes: Record<IdleCause, number> = { added: 0, host: 0, gate: 0, driver: 0 };
  const idle = { ns: 0, compiling: 0, longestOnHost: 0, longest: undefined as Compile | undefined };
  yield* inSlices(events.length, (first, end) => {
    for (let i = first || 1; i < end; i++) {
      const before = events[i]!;
      const last = furthest[i - 1]!;
      const began = to[last]!;
      const ended = compiledFrom.get(before) ?? from[before]!;
      idle.compiling += from[before]! - ended;
      if (!(ended > began)) continue;
      idle.ns += ended - began;
      if (!idle.longest || ended - began > spanOf(idle.longest))
        idle.longest = { from: began, to: ended, before };

      const queued = clamp(trace.queued[before]!, began, ended);
      const free = Math.min(ended, freedAt(trace, before, queued));
      const bordered = added[trace.command[before]!] || added[trace.command[last]!];
      if (bordered) causes.added += queued - began;
      else causes.host += queued - began;
      if (!bordered) idle.longestOnHost = Math.max(idle.longestOnHost, queued - began);
      causes.gate += free - queued;
      if (added[trace.command[before]!]) causes.added += ended - free;
      else causes.driver += ended - free;
    }
  });
  const whole = events.length ? to[furthest.at(-1)!]! - from[events[0]!]! : 0;
  return { ...idle, span: whole - idle.compiling, causes };
}

/**
 * Where a driver compiled a kernel for its first launch at some size. No driver reports that: it
 * shows as a long time between submit and start, with the device free and nothing to wait for.
 */
export function* compilesOf(trace: Trace, busy: Series): Pausable<Compile[]> {
  const unseen = trace.commands.map(isLaunch);
  const launched = new Set<string>();
  const compiles: Compile[] = [];
  yield* inSlices(busy.events.length, (first, end) => {
    for (let i = first; i < end; i++) {
      const event = busy.events[i]!;
      const index = trace.command[event]!;
      if (!unseen[index]) continue;
      unseen[index] = false;
      const { label, local, global } = trace.commands[index]!;
      // With no local size, the driver chooses one from the global size.
      const variant = `${label} ${local ?? `for ${global}`}`;
      if (launched.has(variant)) continue;
      launched.add(variant);
      const free = i ? busy.to[busy.furthest[i - 1]!]! : -Infinity;
      const ready = freedAt(trace, event, Math.max(trace.submit[event]!, free));
      const to = trace.start[event]!;
      if (to - ready >= LEAST_COMPILE_NS) compiles.push({ from: ready, to, before: event });
    }
  });
  return compiles;
}
