import { quantile } from '../statistics/summary';
import type { Trace } from './model';
import { partition } from './order';
import { durationAt } from './untimed';

/** The events of one type and label, such as a kernel's launches. Untimed ones are a group apart. */
export type Group = ReturnType<typeof groupOf>;

/** Times are running times, in nanoseconds, or `NaN`. `slowest` is the event that ran longest. */
function groupOf(trace: Trace, events: Uint32Array) {
  const { commands, command } = trace;
  const durations = new Float64Array(events.length);
  let [total, bytes, slowest] = [0, 0, 0];
  for (let i = 0; i < events.length; i++) {
    const event = events[i]!;
    total += durations[i] = durationAt(trace, event);
    bytes += commands[command[event]!]!.bytes ?? 0;
    if (durations[i]! > durations[slowest]!) slowest = i;
  }
  durations.sort();
  const { type, label } = commands[command[events[0]!]!]!;
  const [median, p95] = [quantile(durations, 0.5), quantile(durations, 0.95)];
  const count = events.length;
  return { type, label, events, count, total, median, p95, bytes, slowest: events[slowest]! };
}

/** In order of first appearance in the trace. */
export function groupsOf(trace: Trace, events: Uint32Array): Group[] {
  const keys = new Map<string, number>();
  const groupOfCommand = trace.commands.map(({ type, label, untimed }) => {
    const key = `${type} ${!untimed} ${label}`;
    if (!keys.has(key)) keys.set(key, keys.size);
    return keys.get(key)!;
  });
  return partition(events, keys.size, (event) => groupOfCommand[trace.command[event]!]!)
    .filter((members) => members.length)
    .map((members) => groupOf(trace, members));
}
