import { lanesOf } from '../types/lanes';
import type { ClType, ScalarName } from '../types/model';
import { isInteger, SCALARS } from '../types/scalars';

/**
 * Where the exponents are in a run of 32-bit words. Adding `carry` to an exponent of all ones, and
 * to no other, sets the sign bit above it.
 */
const EXPONENTS: Partial<Record<ScalarName, { mask: number; carry: number; step: number }>> = {
  half: { mask: 0x7c007c00, carry: 0x04000400, step: 1 },
  float: { mask: 0x7f800000, carry: 0x00800000, step: 1 },
  double: { mask: 0x7ff00000, carry: 0x00100000, step: 2 },
};

/** A test without branches, which clears most data several times faster than reading its numbers. */
function surelyFinite(type: ClType, view: DataView): boolean {
  const exponents = 'scalar' in type && EXPONENTS[type.scalar];
  if (!exponents || view.byteLength % (16 * exponents.step)) return false;
  const { mask, carry, step } = exponents;
  const words = new Int32Array(view.buffer, view.byteOffset, view.byteLength / 4);
  let carried = 0;
  for (let i = step - 1; i < words.length; i += 4 * step) {
    carried |=
      ((words[i]! & mask) + carry) |
      ((words[i + step]! & mask) + carry) |
      ((words[i + 2 * step]! & mask) + carry) |
      ((words[i + 3 * step]! & mask) + carry);
  }
  return (carried & (mask + carry)) === 0;
}

export const hasFloats = (type: ClType): boolean =>
  lanesOf(type).some(({ scalar }) => !isInteger(scalar));

export interface Tally {
  count: number;
  /** The element that holds the first. */
  first: number;
}
export type NonFinite = Record<'NaN' | 'Inf', Tally>;

/** Counts the numbers that are not finite. `first` is the index of each piece's first element. */
export function countNonFinite(
  type: ClType,
  pieces: Iterable<{ readonly first: number; readonly view: DataView }>,
): NonFinite {
  const found = { NaN: { count: 0, first: Infinity }, Inf: { count: 0, first: Infinity } };
  const lanes = lanesOf(type).filter(({ scalar }) => !isInteger(scalar));
  for (const { first, view } of pieces) {
    if (surelyFinite(type, view)) continue;
    for (const { scalar, offset } of lanes) {
      const { read } = SCALARS[scalar];
      for (let at = offset, i = first; at < view.byteLength; at += type.size, i++) {
        const value = read(view, at);
        if (Number.isFinite(value)) continue;
        const tally = Number.isNaN(value) ? found.NaN : found.Inf;
        tally.count++;
        tally.first = Math.min(tally.first, i);
      }
    }
  }
  return found;
}
