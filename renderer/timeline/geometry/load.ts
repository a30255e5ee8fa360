import { kindOf, type EventKind } from '../../../shared/trace/events';
import type { Trace } from '../../../shared/trace/model';
import { spanOf, type TimeRange } from '../../../shared/trace/viewport';

/** For each kind of command, the share of each of `buckets` equal parts of `range` that it ran for. */
export function loadOf(
  { commands, command, start, end }: Trace,
  range: TimeRange,
  buckets: number,
): Map<EventKind, Float32Array> {
  const loads = new Map<EventKind, Float32Array>();
  const loadOfCommand = commands.map((described) => {
    const kind = kindOf(described);
    if (!loads.has(kind)) loads.set(kind, new Float32Array(buckets));
    return loads.get(kind)!;
  });
  const scale = buckets / (spanOf(range) || 1);
  for (let i = 0; i < command.length; i++) {
    const load = loadOfCommand[command[i]!]!;
    const from = Math.max(0, (start[i]! - range.from) * scale);
    const to = Math.min(buckets, (end[i]! - range.from) * scale);
    for (let bucket = Math.floor(from); bucket < to; bucket++)
      load[bucket]! += Math.min(to, bucket + 1) - Math.max(from, bucket);
  }
  return loads;
}
