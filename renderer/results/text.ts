import { coordinatesOf } from '../../shared/results/position';
import { differenceOf } from '../../shared/results/scan/series';
import type { Lane, ScalarName } from '../../shared/types/model';
import { formatScalar, isInteger, SCALARS, type ScalarValue } from '../../shared/types/scalars';

/** A computed number, to `digits` significant digits. Whole numbers keep all of theirs. */
export function formatFigure(value: ScalarValue, digits = 6): string {
  if (typeof value === 'bigint' || !Number.isFinite(value)) return formatScalar('double', value);
  const size = Math.abs(value);
  if (Number.isSafeInteger(value) && size < 10 ** (digits + 4)) return String(value);
  const short = Number(value.toPrecision(digits));
  return size >= 1e6 || size < 1e-3 ? short.toExponential() : String(short);
}

/** An extreme, which a scan gives as a double. */
export function formatExtreme(scalar: ScalarName, value: number, difference: boolean): string {
  if (!isInteger(scalar)) return difference ? formatFigure(value) : formatScalar(scalar, value);
  return Number.isSafeInteger(value) ? String(value) : `≈${formatFigure(value, 15)}`;
}

export const readLane = (element: DataView, { scalar, offset }: Lane): ScalarValue =>
  SCALARS[scalar].read(element, offset);

export const laneText = (element: DataView, lane: Lane): string =>
  formatScalar(lane.scalar, readLane(element, lane));

/** The lane's bits, also those of a float. */
export function laneHex(element: DataView, { scalar, offset }: Lane): string {
  let digits = '';
  for (let byte = SCALARS[scalar].size; byte--;)
    digits += element
      .getUint8(offset + byte)
      .toString(16)
      .padStart(2, '0');
  return `0x${digits}`;
}

export const hexWidth = (scalar: ScalarName): number => 2 + 2 * SCALARS[scalar].size;

export const laneDifference = (element: DataView, base: DataView, lane: Lane): ScalarValue =>
  differenceOf(readLane(element, lane), readLane(base, lane));

export const formatDifference = (difference: ScalarValue, digits?: number): string =>
  (difference > 0 ? '+' : '') + formatFigure(difference, digits);

/** `[3, 17]` */
export const formatPosition = (index: number, shape: readonly number[]): string =>
  `[${coordinatesOf(index, shape).join(', ')}]`;
