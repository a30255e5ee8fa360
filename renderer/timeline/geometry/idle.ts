import { gapAt, idleUntil, type DeviceTime, type Gap } from '../../../shared/trace/gaps';
import { firstFrom } from '../../../shared/trace/series';
import { spanOf, type TimeRange } from '../../../shared/trace/viewport';

/** A column's edges may be off by this share of it, which is under a pixel of its height. */
const SLACK = 1 / 32;

/** The idle share of each of `columns` equal parts of the view. */
export function idleShares(device: DeviceTime, view: TimeRange, columns: number): Float64Array {
  const step = spanOf(view) / columns;
  const shares = new Float64Array(columns);
  let position = firstFrom(device.busy, view.from);
  let before = idleUntil(device, view.from, position);
  for (let i = 0; i < columns; i++) {
    const time = view.from + (i + 1) * step;
    position = firstFrom(device.busy, time, position, step * SLACK);
    const now = idleUntil(device, time, position);
    shares[i] = Math.min(1, (now - before) / step);
    before = now;
  }
  return shares;
}

/** The gap at a time, or one on either side of the command there that is within `reach`. */
export function gapNear(device: DeviceTime, time: number, reach: number): Gap | undefined {
  const next = firstFrom(device.busy, time);
  return [next, Math.max(0, next - 1)]
    .map((position) => gapAt(device, position))
    .find(({ from, to }) => to > from && time >= from - reach && time <= to + reach);
}
