import { formatCount, formatShape, plural } from '../../shared/format';
import { violation } from '../../shared/opencl/violation';
import { volumeOf } from '../../shared/sizes';

/** x, y and z as OpenCL orders them: the reverse of a row-major shape. In elements. */
export type Triple = readonly [number, number, number];

/** One end of a transfer, as the job gives it. */
export interface TransferEnd {
  readonly name: string;
  readonly shape: readonly number[];
  /** An image on the device. Its host copy is plain memory. */
  readonly image: boolean;
  readonly offset?: number;
  readonly origin?: readonly number[];
}

/** Where the elements lie at one end. Pitches are in elements. */
export interface Side {
  readonly origin: Triple;
  readonly rowPitch: number;
  readonly slicePitch: number;
}

/** A transfer in plain numbers, checked against both ends. */
export interface Transfer {
  /** A box takes a rect or an image command, and a range a plain one. */
  readonly box: boolean;
  readonly region: Triple;
  /** The end that the step is named after, and the other. */
  readonly own: Side;
  readonly other: Side;
}

interface Extent {
  readonly count?: number;
  readonly region?: readonly number[];
}

/** The index of a side's first element. */
export const startOf = ({ origin: [x, y, z], rowPitch, slicePitch }: Side): number =>
  x + y * rowPitch + z * slicePitch;

/** The number of elements from the first of a box to its last. */
export const spanOf = ([x, y, z]: Triple, { rowPitch, slicePitch }: Side): number =>
  x + (y - 1) * rowPitch + (z - 1) * slicePitch;

/** The elements of `region`, one after another from `offset`. */
export const packedSide = ([x, y]: Triple, offset = 0): Side => ({
  origin: [offset, 0, 0],
  rowPitch: x,
  slicePitch: x * y,
});

const tripleOf = (rowMajor: readonly number[], absent: number): Triple => [
  rowMajor.at(-1) ?? absent,
  rowMajor.at(-2) ?? absent,
  rowMajor.at(-3) ?? absent,
];

const refuse = (message: string) => violation('CL_INVALID_VALUE', message);

function rangeSide({ name, shape, offset = 0 }: TransferEnd, region: Triple): Side {
  const [length, count] = [volumeOf(shape), volumeOf(region)];
  if (offset + count > length) {
    refuse(
      `${name} has ${plural(length, 'element')}, too few for ${formatCount(count)} from offset ${formatCount(offset)}.`,
    );
  }
  return packedSide(region, offset);
}

function checkEnd({ name, shape, image, offset, origin }: TransferEnd): void {
  if (offset !== undefined && image) refuse(`${name} is an image. Give an origin, not an offset.`);
  if (offset !== undefined && origin) refuse(`Give an offset or an origin in ${name}, not both.`);
  if (origin && origin.length !== shape.length) {
    refuse(
      `${name} is ${formatShape(shape)}, so an origin in it takes ${plural(shape.length, 'number')}, not ${origin.length}.`,
    );
  }
}

function boxSide(end: TransferEnd, rowMajor: readonly number[]): Side {
  const { name, shape, image, offset, origin = shape.map(() => 0) } = end;
  const region = tripleOf(rowMajor, 1);
  const flatter = !end.origin && !image && shape.length < rowMajor.length;
  if (offset !== undefined || flatter) return rangeSide(end, region);
  if (shape.length > 3) refuse(`${name} has ${shape.length} axes, and a box can have at most 3.`);
  const [start, size] = [tripleOf(origin, 0), tripleOf(shape, 1)];
  if (region.some((length, axis) => start[axis]! + length > size[axis]!)) {
    refuse(
      `A box of ${formatShape(rowMajor)} at [${origin.join(', ')}] does not fit in ${name}, which is ${formatShape(shape)}.`,
    );
  }
  return { ...packedSide(size), origin: start };
}

/** What is left of an end from its origin. At least 1, so that the fault shows as a misfit. */
const restOf = ({ shape, origin }: TransferEnd) =>
  shape.map((size, axis) => Math.max(1, size - (origin?.[axis] ?? 0)));

export function resolveTransfer(
  own: TransferEnd,
  other: TransferEnd,
  { count, region }: Extent,
): Transfer {
  [own, other].forEach(checkEnd);
  const box = !!(region || own.origin || other.origin) || own.image || other.image;
  if (!box) {
    const range: Triple = [count ?? Math.max(1, volumeOf(own.shape) - (own.offset ?? 0)), 1, 1];
    return { box, region: range, own: rangeSide(own, range), other: rangeSide(other, range) };
  }
  if (count !== undefined) refuse('A box or an image takes "region", not "count".');
  const ownIsFlat =
    own.offset !== undefined || (!own.origin && own.shape.length < other.shape.length);
  const sizes = region ?? restOf(!own.image && ownIsFlat ? other : own);
  return {
    box,
    region: tripleOf(sizes, 1),
    own: boxSide(own, sizes),
    other: boxSide(other, sizes),
  };
}

/** Whether the two ends of a copy inside one buffer may share an element. */
export function overlaps({ region, own, other }: Transfer): boolean {
  const isBox = ({ origin, rowPitch }: Side) => origin[0] + region[0] <= rowPitch;
  const alike = own.rowPitch === other.rowPitch && own.slicePitch === other.slicePitch;
  const flat = (side: Side) => side.origin[1] + region[1] > side.slicePitch / side.rowPitch;
  if (alike && [own, other].every((side) => isBox(side) && !flat(side))) {
    return region.every((size, axis) => Math.abs(own.origin[axis]! - other.origin[axis]!) < size);
  }
  const [a, b] = [startOf(own), startOf(other)];
  return a < b + spanOf(region, other) && b < a + spanOf(region, own);
}
