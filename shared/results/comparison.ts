import { lanesOf } from '../types/lanes';
import type { ClType, Lane } from '../types/model';
import { isInteger, SCALARS, type ScalarValue } from '../types/scalars';

/** A value passes within `atol + rtol × |expected|`, or within `ulp`. All zero means exact. */
export interface Tolerance {
  readonly atol: number;
  readonly rtol: number;
  readonly ulp: number;
  /** The tolerance is for the floating-point values alone. */
  readonly exactIntegers?: boolean;
}

export const TOLERANCES = ['atol', 'rtol', 'ulp'] as const;

export interface Difference {
  readonly index: number;
  readonly lane: Lane;
  readonly actual: ScalarValue;
  readonly expected: ScalarValue;
}

/** A float's rank among the values of its type, so that neighbours differ by 1 and -0 is 0. */
function rank(view: DataView, offset: number, size: number): number | bigint {
  if (size === 8) {
    const bits = view.getBigInt64(offset, true);
    return bits < 0n ? -(bits & (2n ** 63n - 1n)) : bits;
  }
  const bits = size === 4 ? view.getInt32(offset, true) : view.getInt16(offset, true);
  return bits < 0 ? -(bits + 2 ** (size * 8 - 1)) : bits;
}

/** Both are numbers or both are bigints. */
const distance = (a: ScalarValue, b: ScalarValue): number =>
  Math.abs(Number((a as number) - (b as number)));

/** Compares two buffers of one type, a chunk at a time. NaN matches NaN, and padding is ignored. */
export class Comparison {
  /** The number of elements with a value outside the tolerance. */
  mismatches = 0;
  first: Difference | undefined;
  /** Over every value, those within the tolerance too. */
  readonly worst = { absolute: 0, relative: 0, ulp: 0 };
  private readonly lanes: readonly Lane[];

  constructor(
    private readonly type: ClType,
    private readonly tolerance: Tolerance,
  ) {
    this.lanes = lanesOf(type);
  }

  /** `first` is the index of the chunk's first element. */
  add(first: number, actual: DataView, expected: DataView): void {
    const { size } = this.type;
    for (let start = 0, index = first; start < actual.byteLength; start += size, index++) {
      let matches = true;
      for (const lane of this.lanes) {
        if (!this.passes(index, lane, start + lane.offset, actual, expected)) matches = false;
      }
      if (!matches) this.mismatches++;
    }
  }

  private passes(index: number, lane: Lane, at: number, got: DataView, wanted: DataView): boolean {
    const { read, size } = SCALARS[lane.scalar];
    const actual = read(got, at);
    const expected = read(wanted, at);
    if (actual === expected || (Number.isNaN(actual) && Number.isNaN(expected))) return true;

    const gap = distance(actual, expected);
    const finite = Number.isFinite(gap);
    const scale = Math.abs(Number(expected));
    let ulp = finite ? gap : Infinity;
    if (finite && !isInteger(lane.scalar))
      ulp = distance(rank(got, at, size), rank(wanted, at, size));
    const { worst, tolerance } = this;
    worst.absolute = Math.max(worst.absolute, finite ? gap : Infinity);
    worst.relative = Math.max(worst.relative, finite ? gap / scale : Infinity);
    worst.ulp = Math.max(worst.ulp, ulp);

    const near = gap <= tolerance.atol + tolerance.rtol * scale || ulp <= tolerance.ulp;
    if (finite && near && !(tolerance.exactIntegers && isInteger(lane.scalar))) return true;
    this.first ??= { index, lane, actual, expected };
    return false;
  }
}
