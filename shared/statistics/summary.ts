export type Interval = readonly [low: number, high: number];

/** A series of timings in brief. Times are in the samples' own unit. */
export type Summary = ReturnType<typeof summarize>;

/** Six independent values all fall on one side of their true median 3% of the time. */
const BATCHES = 6;
const Z_95 = 1.96;

export const ascending = (values: ArrayLike<number>): Float64Array =>
  Float64Array.from(values).sort();

/** Interpolates between neighbours. `q` is from 0 to 1. */
export function quantile(sorted: ArrayLike<number>, q: number): number {
  const rank = q * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(rank)]!, sorted[Math.ceil(rank)]!];
  return below + (above - below) * (rank % 1);
}

export const median = (values: ArrayLike<number>): number => quantile(ascending(values), 0.5);

/** Mean and deviation of a growing series, by Welford's method. */
export class Moments {
  count = 0;
  mean = 0;
  private squares = 0;

  constructor(values: Iterable<number> = []) {
    for (const value of values) this.add(value);
  }

  add(value: number): void {
    const step = value - this.mean;
    this.mean += step / ++this.count;
    this.squares += step * (value - this.mean);
  }

  /** The standard deviation over the mean. */
  get noise(): number {
    if (this.count < 2 || !this.mean) return 0;
    return Math.sqrt(this.squares / (this.count - 1)) / this.mean;
  }
}

/**
 * The textbook interval, from ranks, takes samples to be independent. Timings are not: a clock
 * ramps, or another process runs for a while. So it is widened to hold the median of each
 * consecutive batch too, which doesn't shrink just because a drifting series is long.
 */
function medianInterval(values: readonly number[], sorted: Float64Array): Interval {
  const { length } = values;
  const rank = Math.max(0, Math.floor((length - Z_95 * Math.sqrt(length)) / 2) - 1);
  const count = Math.min(BATCHES, length);
  const edge = (batch: number) => Math.round((batch * length) / count);
  const medians = Array.from({ length: count }, (_, i) =>
    median(values.slice(edge(i), edge(i + 1))),
  );
  return [Math.min(sorted[rank]!, ...medians), Math.max(sorted[length - 1 - rank]!, ...medians)];
}

/** `values` are in the order in which they were taken. There must be at least one. */
export function summarize(values: readonly number[]) {
  const sorted = ascending(values);
  const { mean, noise } = new Moments(values);
  return {
    samples: values.length,
    median: quantile(sorted, 0.5),
    mean,
    min: sorted[0]!,
    max: sorted.at(-1)!,
    quartiles: [quantile(sorted, 0.25), quantile(sorted, 0.75)] as Interval,
    /** The standard deviation over the mean. */
    noise,
    /** Holds the true median with at least 95% confidence, given six samples or more. */
    interval: medianInterval(values, sorted),
  };
}
