import { quantile } from '../statistics/summary';
import type { Trace } from './model';
import { sortedBy } from './order';
import { splitBy } from './series';
import { inSlices, SLICE, type Pausable } from './slices';
import { durationAt } from './untimed';

/** The events of one type and label, such as a kernel's launches. Untimed ones are a group apart. */
export interface Group {
  readonly type: string;
  readonly label: string;
  readonly count: number;
  /** Running times, in nanoseconds, or `NaN`. */
  readonly total: number;
  readonly median: number;
  readonly p95: number;
  readonly bytes: number;
  /** The event that ran longest. */
  readonly slowest: number;
}

function* groupOf(trace: Trace, members: Uint32Array): Pausable<Group> {
  const { commands, command, start, end } = trace;
  const count = members.length;
  // The built-in sort is the quicker for a few, and can't be paused.
  const few = count <= SLICE;
  const events = few ? members : yield* sortedBy(members, (i) => end[i]! - start[i]!);
  const durations = new Float64Array(count);
  const sums = { total: 0, bytes: 0 };
  let slowest = 0;
  yield* inSlices(count, (from, to) => {
    for (let i = from; i < to; i++) {
      const event = events[i]!;
      sums.total += durations[i] = durationAt(trace, event);
      sums.bytes += commands[command[event]!]!.bytes ?? 0;
      if (durations[i]! > durations[slowest]!) slowest = i;
    }
  });
  if (few) durations.sort();
  const { type, label } = commands[command[events[0]!]!]!;
  const [median, p95] = [quantile(durations, 0.5), quantile(durations, 0.95)];
  return { type, label, count, ...sums, median, p95, slowest: events[slowest]! };
}

/** In order of first appearance in the trace. */
export function* groupsOf(trace: Trace, events: Uint32Array): Pausable<Group[]> {
  const groups = [];
  const parts = yield* splitBy(trace, events, (c) => `${c.type} ${!c.untimed} ${c.label}`);
  for (const [, members] of parts) groups.push(yield* groupOf(trace, members));
  return groups;
}
