import type { Row } from '../../../shared/trace/layout';
import { BLOCK } from '../../../shared/trace/series';
import { inSlices } from '../../../shared/trace/slices';
import { worked } from '../background';
import type { Shades } from '../colours';

/** Adds the events' running times to their shades. Each has 1 ns more, so that none is lost. */
function addTimes(row: Row, shades: Shades, first: number, end: number, times: Float64Array): void {
  const { events, from, to } = row;
  const { command } = row.source;
  for (let i = first; i < end; i++) {
    const event = events[i]!;
    times[shades.of[command[event]!]!]! += to[event]! - from[event]! + 1;
  }
}

/** For each block of a row and each shade, the time of all events before it. */
export const sumsOf = worked(function* (row: Row, shades: Shades) {
  const width = shades.tokens.length;
  const blocks = Math.floor(row.events.length / BLOCK);
  const before = new Float64Array((blocks + 1) * width);
  const times = new Float64Array(width);
  yield* inSlices(blocks * BLOCK, (first, end) => {
    for (let i = first; i < end; i += BLOCK) {
      addTimes(row, shades, i, i + BLOCK, times);
      before.set(times, (i / BLOCK + 1) * width);
    }
  });
  return { shades, before };
});

/**
 * Fills `times` with how long each shade ran among some events of a row. It reads two blocks at
 * most, however many they are. Until the row is summed up, the first two stand for all.
 */
export function mixOf(row: Row, shades: Shades, first: number, count: number, times: Float64Array) {
  times.fill(0);
  const sums = count > 2 * BLOCK ? sumsOf(row, shades) : undefined;
  if (sums?.shades !== shades)
    return addTimes(row, shades, first, first + Math.min(count, 2 * BLOCK), times);
  const [low, high] = [Math.ceil(first / BLOCK), Math.floor((first + count) / BLOCK)];
  const width = times.length;
  for (let i = 0; i < width; i++)
    times[i] = sums.before[high * width + i]! - sums.before[low * width + i]!;
  addTimes(row, shades, first, low * BLOCK, times);
  addTimes(row, shades, high * BLOCK, first + count, times);
}

/** Shares `height` whole pixels among `times`. While there is room, each that ran gets one. */
export function stripesOf(times: Float64Array, height: number, stripes: Uint8Array): void {
  let [total, left, largest] = [0, height, 0];
  for (let i = 0; i < times.length; i++) {
    total += times[i]!;
    if (times[i]) left--;
    if (times[i]! > times[largest]!) largest = i;
  }
  const spare = (left = Math.max(0, left));
  for (let i = 0; i < times.length; i++) {
    const more = Math.floor((times[i]! / total) * spare);
    stripes[i] = times[i] ? 1 + more : 0;
    left -= more;
  }
  stripes[largest]! += left;
}
