import type { Envelope } from '../../../../shared/results/queries';
import { chunksIn, type Series } from '../../../../shared/results/scan/series';
import type { Work } from '../../../../shared/results/scan/work';
import { BLOCK, emptyEnvelope, measure, widen } from './summary';

export interface Buckets {
  readonly start: number;
  /** The elements in a bucket. */
  readonly step: number;
  readonly buckets: number;
}

/** Exact: whole blocks come from `blocks`, and only the ends of a bucket are read. */
export function* envelope(series: Series, wanted: Buckets, blocks?: Envelope): Work<Envelope> {
  const { start, step } = wanted;
  const buckets = Math.max(0, Math.min(wanted.buckets, Math.ceil((series.length - start) / step)));
  const result = emptyEnvelope(buckets);

  function* read(from: number, to: number): Work<void> {
    for (const { first, values } of chunksIn(series, from, to)) {
      for (let at = 0; at < values.length;) {
        const bucket = Math.floor((first + at - start) / step);
        const end = Math.min(values.length, start + (bucket + 1) * step - first);
        const { min, max, flaws } = measure(values, at, end);
        widen(result, bucket, min, max, flaws ? 1 : 0);
        at = end;
      }
      yield (first - start) / (buckets * step);
    }
  }

  if (!blocks || step < 2 * BLOCK) {
    yield* read(start, Math.min(series.length, start + buckets * step));
    return result;
  }
  for (let bucket = 0; bucket < buckets; bucket++) {
    const from = start + bucket * step;
    const to = Math.min(series.length, from + step);
    const [first, last] = [Math.ceil(from / BLOCK), Math.floor(to / BLOCK)];
    for (let block = first; block < last; block++)
      widen(result, bucket, blocks.min[block]!, blocks.max[block]!, blocks.flawed[block]!);
    yield* read(from, Math.min(to, first * BLOCK));
    yield* read(Math.max(first, last) * BLOCK, to);
  }
  return result;
}
