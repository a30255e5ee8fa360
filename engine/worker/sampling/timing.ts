import type { KernelTiming, Timing } from '../../../shared/bench/model';
import { ascending, median, quantile, summarize } from '../../../shared/statistics/summary';

const MOST_BINS = 40;
const SERIES_POINTS = 120;

/** A few far outliers would otherwise squeeze every other sample into the first bin. */
function histogramOf(values: readonly number[]): Timing['histogram'] {
  const sorted = ascending(values);
  const [low, high] = [quantile(sorted, 0.25), quantile(sorted, 0.75)];
  const fence = Math.max(high + 3 * (high - low), quantile(sorted, 0.9));
  const shown = sorted.filter((value) => value <= fence);
  const [fromNs, toNs] = [shown[0]!, shown.at(-1)!];
  // A timer's ticks leave few distinct values, and more bins than those would be a comb.
  const bins = Math.min(MOST_BINS, Math.ceil(2 * Math.sqrt(shown.length)), new Set(shown).size);
  const counts = new Array<number>(bins).fill(0);
  for (const value of shown) {
    counts[Math.min(bins - 1, Math.floor(((value - fromNs) / (toNs - fromNs || 1)) * bins))]!++;
  }
  return { fromNs, toNs, counts, above: sorted.length - shown.length };
}

function thinned(values: readonly number[]): number[] {
  const length = Math.min(values.length, SERIES_POINTS);
  const edge = (i: number) => Math.round((i * values.length) / length);
  return Array.from({ length }, (_, i) => Math.round(median(values.slice(edge(i), edge(i + 1)))));
}

/** `values` are nanoseconds, in the order taken. */
export function timingOf(values: readonly number[]): Timing {
  const summary = summarize(values);
  return {
    medianNs: summary.median,
    samples: summary.samples,
    intervalNs: summary.interval,
    quartilesNs: summary.quartiles,
    minNs: summary.min,
    maxNs: summary.max,
    meanNs: summary.mean,
    noise: summary.noise,
    histogram: histogramOf(values),
    seriesNs: thinned(values),
  };
}

/** Counts that are `NaN` are unknown, and give no rate. */
export function ratesOf(medianNs: number, bytes: number, flops: number): Partial<KernelTiming> {
  const perSecond = (count: number) => (medianNs > 0 ? (count / medianNs) * 1e9 : undefined);
  return {
    ...(bytes >= 0 && { bytes, bytesPerSecond: perSecond(bytes) }),
    ...(flops >= 0 && { flops, flopsPerSecond: perSecond(flops) }),
  };
}
