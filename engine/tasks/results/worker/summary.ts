import type { Envelope, Summary } from '../../../../shared/results/queries';
import { chunksIn, type Series } from '../../../../shared/results/scan/series';
import type { Work } from '../../../../shared/results/scan/work';

export const BLOCK = 1024;

export interface Survey {
  readonly summary: Summary;
  /** Of each `BLOCK` elements, so that a plot of millions need not read them again. */
  readonly blocks: Envelope;
}

export const emptyEnvelope = (buckets: number): Envelope => ({
  min: new Float64Array(buckets).fill(NaN),
  max: new Float64Array(buckets).fill(NaN),
  flawed: new Uint8Array(buckets),
});

/** Takes more values into a bucket. `min` and `max` are NaN where there are no finite ones. */
export function widen(into: Envelope, bucket: number, min: number, max: number, flawed: number) {
  into.flawed[bucket]! |= flawed;
  if (!(min <= max)) return;
  if (!(into.min[bucket]! <= min)) into.min[bucket] = min;
  if (!(into.max[bucket]! >= max)) into.max[bucket] = max;
}

/** `sum` and `squares` are of the distances from `pivot`, which keeps a small spread accurate. */
export function measure(values: Float64Array, from: number, to: number) {
  let start = from;
  while (start < to && !Number.isFinite(values[start])) start++;
  const pivot = start < to ? values[start]! : 0;
  let min = Infinity;
  let max = -Infinity;
  let sum = 0;
  let squares = 0;
  let zeros = 0;
  let flaws = start - from;
  for (let i = start; i < to; i++) {
    const value = values[i]!;
    if (value - value !== 0) {
      flaws++;
      continue;
    }
    if (value < min) min = value;
    if (value > max) max = value;
    if (value === 0) zeros++;
    const distance = value - pivot;
    sum += distance;
    squares += distance * distance;
  }
  return { min, max, pivot, sum, squares, zeros, flaws };
}

class Totals {
  finite = 0;
  min = NaN;
  minAt = -1;
  max = NaN;
  maxAt = -1;
  sum = 0;
  mean = 0;
  /** The sum of the squared distances from the mean. */
  spread = 0;
  readonly nonzero = { count: 0, first: -1 };
  readonly nan = { count: 0, first: -1 };
  readonly inf = { count: 0, first: -1 };

  add(first: number, values: Float64Array, from: number, to: number) {
    const part = measure(values, from, to);
    const { nonzero } = this;
    nonzero.count += to - from - part.zeros;
    if (nonzero.count && nonzero.first < 0)
      nonzero.first = first + from + values.subarray(from, to).findIndex((value) => value !== 0);
    if (part.flaws) this.countFlaws(first, values, from, to);

    const count = to - from - part.flaws;
    if (!count) return part;
    if (!(this.min <= part.min)) [this.min, this.minAt] = [part.min, first + from];
    if (!(this.max >= part.max)) [this.max, this.maxAt] = [part.max, first + from];
    // Chan's rule for joining the moments of two samples.
    const shift = part.pivot - this.mean + part.sum / count;
    const share = count / (this.finite + count);
    this.spread += part.squares - part.sum ** 2 / count + shift * this.finite * share * shift;
    this.mean += shift * share;
    this.sum += part.pivot * count + part.sum;
    this.finite += count;
    return part;
  }

  private countFlaws(first: number, values: Float64Array, from: number, to: number): void {
    for (let i = from; i < to; i++) {
      const value = values[i]!;
      if (value - value === 0) continue;
      const tally = value !== value ? this.nan : this.inf;
      if (!tally.count++) tally.first = first + i;
    }
  }
}

/** `Totals` knows only the block in which an extreme lies. */
function placeOf(series: Series, value: number, from: number): number {
  if (from < 0) return -1;
  for (const { first, values } of chunksIn(series, from)) {
    const place = values.indexOf(value);
    if (place >= 0) return first + place;
  }
  return -1;
}

export function* survey(series: Series): Work<Survey> {
  const totals = new Totals();
  const blocks = emptyEnvelope(Math.ceil(series.length / BLOCK));
  for (const { first, values } of chunksIn(series)) {
    for (let from = 0; from < values.length;) {
      const block = Math.floor((first + from) / BLOCK);
      const to = Math.min(values.length, (block + 1) * BLOCK - first);
      const { min, max, flaws } = totals.add(first, values, from, to);
      widen(blocks, block, min, max, flaws ? 1 : 0);
      from = to;
    }
    yield first / series.length;
  }
  const { spread, ...figures } = totals;
  const summary = {
    ...figures,
    minAt: placeOf(series, totals.min, totals.minAt),
    maxAt: placeOf(series, totals.max, totals.maxAt),
    mean: totals.finite ? totals.mean : NaN,
    deviation: Math.sqrt(Math.max(0, spread) / totals.finite),
  };
  return { summary, blocks };
}
