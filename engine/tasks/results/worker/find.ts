import type { QueryOf } from '../../../../shared/results/queries';
import type { Series } from '../../../../shared/results/scan/series';
import type { Work } from '../../../../shared/results/scan/work';

type Target = QueryOf<'find'>['target'];

function indexOf(values: Float64Array, target: Target): number {
  const [anything, nan] = [target === 'nonzero', target === 'nan'];
  for (let i = 0; i < values.length; i++) {
    const value = values[i]!;
    if (anything ? value !== 0 : value - value !== 0 && (value !== value) === nan) return i;
  }
  return -1;
}

/** The next element with such a value in any of `lanes`, going round at the end; else -1. */
export function* find(lanes: readonly Series[], target: Target, from: number): Work<number> {
  const { length, chunk } = lanes[0]!;
  for (let done = 0; done < length;) {
    const first = (from + done) % length;
    const count = Math.min(chunk, length - first, length - done);
    let nearest = count;
    for (const series of lanes) {
      const place = indexOf(series.read(first, count), target);
      if (place >= 0) nearest = Math.min(nearest, place);
      yield done / length;
    }
    if (nearest < count) return first + nearest;
    done += count;
  }
  return -1;
}
