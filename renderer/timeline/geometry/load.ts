import type { TraceLayout } from '../../../shared/trace/layout';
import { inSlices, type Pausable } from '../../../shared/trace/slices';
import { spanOf } from '../../../shared/trace/viewport';
import type { Shades } from '../colours';

/** For each colour's token, the share of each of `buckets` equal parts of the trace that it ran for. */
export function* loadOf(
  { trace: { command, start, end }, busy: { events }, extent }: TraceLayout,
  shades: Shades,
  buckets: number,
): Pausable<[token: string, load: Float64Array][]> {
  const loads = shades.tokens.map(() => new Float64Array(buckets));
  const scale = buckets / (spanOf(extent) || 1);
  yield* inSlices(events.length, (first, last) => {
    for (let position = first; position < last; position++) {
      const i = events[position]!;
      const load = loads[shades.of[command[i]!]!]!;
      const from = Math.max(0, (start[i]! - extent.from) * scale);
      const to = Math.min(buckets, (end[i]! - extent.from) * scale);
      for (let bucket = Math.floor(from); bucket < to; bucket++)
        load[bucket]! += Math.min(to, bucket + 1) - Math.max(from, bucket);
    }
  });
  return shades.tokens.map((token, i) => [token, loads[i]!]);
}
