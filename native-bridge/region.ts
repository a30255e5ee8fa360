import { addressOf, sizes } from './api';

/** Where a rectangle lies in linear memory. `origin[0]` and the pitches are in bytes. */
export interface RectSide {
  readonly origin?: readonly number[];
  /** 0 or absent: rows are as long as the region's. */
  readonly rowPitch?: number;
  readonly slicePitch?: number;
}

/** A box of pixels; by default all from the origin on. */
export interface ImageRegion {
  readonly origin?: readonly number[];
  readonly region?: readonly number[];
}

export const origin3 = ([x = 0, y = 0, z = 0]: readonly number[] = []) => sizes([x, y, z]);
export const region3 = ([x = 1, y = 1, z = 1]: readonly number[]) => sizes([x, y, z]);
export const pitches = ({ rowPitch = 0, slicePitch = 0 }: RectSide) => [rowPitch, slicePitch];

/** The offset just past the last byte of a rectangle. */
export function rectEnd(region: readonly number[], side: RectSide): number {
  const [width = 1, height = 1, depth = 1] = region;
  const [x = 0, y = 0, z = 0] = side.origin ?? [];
  const row = side.rowPitch || width;
  const slice = side.slicePitch || row * height;
  return (z + depth - 1) * slice + (y + height - 1) * row + x + width;
}

/** The sizes of a launch, converted once so that a loop can launch with them many times. */
export class NDRange {
  readonly global: BigUint64Array;
  readonly local: BigUint64Array | null;
  readonly offset: BigUint64Array | null;
  /** Where those three lie, or 0. */
  readonly at: Readonly<Record<'global' | 'local' | 'offset', number>>;

  constructor(global: readonly number[], local?: readonly number[], offset?: readonly number[]) {
    if ([local, offset].some((list) => list && list.length !== global.length)) {
      throw new RangeError('The global size, local size and offset differ in their dimensions.');
    }
    this.global = sizes(global);
    this.local = local ? sizes(local) : null;
    this.offset = offset ? sizes(offset) : null;
    this.at = {
      global: addressOf(this.global),
      local: addressOf(this.local),
      offset: addressOf(this.offset),
    };
  }
}
