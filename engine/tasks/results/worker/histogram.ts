import type { Histogram, ValueRange } from '../../../../shared/results/queries';
import { chunksIn, type Series } from '../../../../shared/results/scan/series';
import type { Work } from '../../../../shared/results/scan/work';

/** Whole values get bins of a whole width. Any other width would draw a comb that is not there. */
function binsOver([least, most]: ValueRange, bins: number, whole: boolean) {
  if (!whole) {
    const width = most / bins - least / bins;
    return width > 0 ? { start: least, width, bins } : { start: least, width: 0, bins: 1 };
  }
  const start = Math.ceil(least);
  const span = Math.max(1, Math.floor(most) - start + 1);
  const width = Math.ceil(span / bins);
  return { start, width, bins: Math.ceil(span / width) };
}

function tally(values: Float64Array, least: number, most: number, width: number, counts: number[]) {
  const last = counts.length - 1;
  for (let i = 0; i < values.length; i++) {
    const value = values[i]!;
    if (value >= least && value <= most) {
      const bin = (value - least) / width;
      counts[bin < last ? bin | 0 : last]!++;
    }
  }
}

/** Counts the values within `range`, both ends included. */
export function* histogram(series: Series, range: ValueRange, most: number): Work<Histogram> {
  const { whole } = series;
  const { start, width, bins } = binsOver(range, most, whole);
  const end = whole ? Math.max(range[1], start + bins * width - 1) : range[1];
  const counts = new Array<number>(bins).fill(0);
  for (const { first, values } of chunksIn(series)) {
    tally(values, start, end, width, counts);
    yield first / series.length;
  }
  return { start, width, whole, counts: Float64Array.from(counts) };
}
