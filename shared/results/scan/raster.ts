import type { Area, QueryOf } from '../queries';
import { chunksIn, type Series } from './series';
import type { Work } from './work';

type Reduce = QueryOf<'raster'>['reduce'];

/** One lane's value for each pixel. A pixel with no cells under it has a count of 0. */
export interface Plane {
  readonly values: Float64Array;
  readonly counts: Uint32Array;
}

type Fold = (into: number, values: Float64Array, from: number, to: number) => number;

/** A NaN or an infinity survives both, so that a single one shows at any zoom. */
const FOLDS: Readonly<Record<Exclude<Reduce, 'sample'>, Fold>> = {
  mean(sum, values, from, to) {
    for (let i = from; i < to; i++) sum += values[i]!;
    return sum;
  },
  extreme(extreme, values, from, to) {
    for (let i = from; i < to; i++) {
      const value = values[i]!;
      if (Math.abs(value) > Math.abs(extreme) || value !== value) extreme = value;
    }
    return extreme;
  },
};

/** Shrinks an area to its pixels. `sample` takes one cell for each, and is quick at any size. */
export function* shrink(series: Series, area: Area, reduce: Reduce): Work<Plane> {
  const { origin, width, height, x, y, step, columns, rows } = area;
  const values = new Float64Array(columns * rows);
  const counts = new Uint32Array(columns * rows);
  const sampled = reduce === 'sample' || step === 1;
  const across = Math.min(columns * step, width - x);
  const down = Math.min(rows * step, height - y);

  for (let row = 0; row < down; row += sampled ? step : 1) {
    const start = origin + (y + row) * width + x;
    const rowPixel = Math.floor(row / step) * columns;
    for (const chunk of chunksIn(series, start, Math.min(series.length, start + across))) {
      const cells = chunk.values;
      const skipped = chunk.first - start;
      let column = sampled ? Math.ceil(skipped / step) : Math.floor(skipped / step);
      for (let at = column * step - skipped; at < cells.length; at += step, column++) {
        const pixel = rowPixel + column;
        if (sampled) {
          values[pixel] = cells[at]!;
          counts[pixel] = 1;
        } else {
          const from = Math.max(0, at);
          const to = Math.min(cells.length, at + step);
          values[pixel] = FOLDS[reduce](values[pixel]!, cells, from, to);
          counts[pixel]! += to - from;
        }
      }
      yield row / down;
    }
  }
  if (reduce === 'mean') for (let i = 0; i < values.length; i++) values[i]! /= counts[i] || 1;
  return { values, counts };
}
