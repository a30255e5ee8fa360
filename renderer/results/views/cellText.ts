import type { Lane } from '../../../shared/types/model';
import { isInteger } from '../../../shared/types/scalars';
import {
  formatDifference,
  formatFigure,
  laneDifference,
  laneHex,
  laneText,
  readLane,
} from '../text';
import type { Cell } from '../useCells';

/** For where room is short: a float is rounded to `digits`. */
export function cellText({ value, base }: Cell, lane: Lane, digits: number, hex?: boolean): string {
  if (base) return formatDifference(laneDifference(value, base, lane), digits);
  if (hex) return laneHex(value, lane);
  return isInteger(lane.scalar)
    ? laneText(value, lane)
    : formatFigure(readLane(value, lane), digits);
}
