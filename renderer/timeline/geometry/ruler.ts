import { spanOf, type TimeRange } from '../../../shared/trace/viewport';
import { roundStep } from '../../ui/chart/axis';

export interface Tick {
  readonly time: number;
  readonly label: string;
}

const UNITS = ['ns', 'µs', 'ms', 's'];
const CHARACTER_WIDTH = 7;
const LABEL_GAP = 28;

/** A moment, with the digits that tell it from one `resolution` away: `81.2045 ms`. */
export function formatInstant(ns: number, resolution: number, magnitude = ns): string {
  const unit = Math.min(3, Math.floor(Math.log10(Math.max(1, Math.abs(magnitude))) / 3));
  const decimals = Math.max(0, 3 * unit - Math.floor(Math.log10(Math.max(1, resolution))));
  return `${(ns / 1000 ** unit).toFixed(decimals)} ${UNITS[unit]}`;
}

/** Round times across the view, in one unit, as close together as their labels allow. */
export function ticksOf(view: TimeRange, width: number): Tick[] {
  if (width <= 0) return [];
  const nsPerPixel = spanOf(view) / width;
  // The build comes before the first command, which is at 0.
  const furthest = Math.max(view.to, -view.from);
  const longest = formatInstant(furthest, nsPerPixel * LABEL_GAP).length + (view.from < 0 ? 1 : 0);
  const step = roundStep(Math.max(1, nsPerPixel * (longest * CHARACTER_WIDTH + LABEL_GAP)));
  const ticks: Tick[] = [];
  for (let n = Math.ceil(view.from / step); n * step <= view.to; n++)
    ticks.push({ time: n * step, label: n ? formatInstant(n * step, step, furthest) : '0' });
  return ticks;
}
