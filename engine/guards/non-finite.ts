import type { Tally } from '../../shared/results/queries';
import { lanesOf } from '../../shared/types/lanes';
import type { ClType, ScalarName } from '../../shared/types/model';
import { isInteger, SCALARS } from '../../shared/types/scalars';

/** Four sums, so that no addition waits for the last. The length is a multiple of 8. */
function sumOf(numbers: Float32Array | Float64Array): number {
  let a = 0,
    b = 0,
    c = 0,
    d = 0;
  for (let i = 0; i < numbers.length; i += 8) {
    a += numbers[i]! + numbers[i + 4]!;
    b += numbers[i + 1]! + numbers[i + 5]!;
    c += numbers[i + 2]! + numbers[i + 6]!;
    d += numbers[i + 3]! + numbers[i + 7]!;
  }
  return a + b + c + d;
}

/** Adding 1 to an exponent of all ones, and to no other, carries into the sign bit. */
function halvesAreFinite(pairs: Int32Array): boolean {
  let carried = 0;
  for (let i = 0; i < pairs.length; i++) carried |= (pairs[i]! & 0x7c007c00) + 0x04000400;
  return (carried & 0x80008000) === 0;
}

/** Tests without branches, which clear most data many times faster than reading each number. */
const SURELY_FINITE: Partial<Record<ScalarName, (view: DataView) => boolean>> = {
  half: (v) => halvesAreFinite(new Int32Array(v.buffer, v.byteOffset, v.byteLength / 4)),
  float: (v) => Number.isFinite(sumOf(new Float32Array(v.buffer, v.byteOffset, v.byteLength / 4))),
  double: (v) => Number.isFinite(sumOf(new Float64Array(v.buffer, v.byteOffset, v.byteLength / 8))),
};

const surelyFinite = (type: ClType, view: DataView) =>
  'scalar' in type && view.byteLength % 64 === 0 && SURELY_FINITE[type.scalar]?.(view);

export const hasFloats = (type: ClType): boolean =>
  lanesOf(type).some(({ scalar }) => !isInteger(scalar));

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
