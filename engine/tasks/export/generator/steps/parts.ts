import type { Numeric, PartKeys } from '../../../../../shared/job/schema';
import type { ClType } from '../../../../../shared/types/model';
import { derived } from '../expression/arithmetic';
import { applied, type Term } from '../expression/term';
import type { HostEnd, Rect, Side, Triple } from '../language';
import type { JobBuffer, Program } from '../program';
import type { StepContext } from './run';

type Keys = PartKeys & { [Key in `${'to' | 'from'}Offset`]?: Numeric } & {
  [Key in `${'to' | 'from'}Origin`]?: Numeric[];
};

interface End {
  readonly buffer: JobBuffer;
  readonly image: boolean;
  readonly offset?: Term;
  readonly origin?: readonly Term[];
}

/** What `resolveTransfer` gives, as code that follows the params and the counters. */
export interface Transfer {
  readonly box: boolean;
  readonly region: Triple;
  readonly own: Side;
  readonly other: Side;
}

function tripleOf({ math }: Program, rowMajor: readonly Term[], absent: number): Triple {
  const axis = (from: number) => rowMajor.at(from) ?? math.number(absent);
  return [axis(-1), axis(-2), axis(-3)];
}

export function packedSide(program: Program, [x, y]: Triple, offset?: Term): Side {
  const origin = tripleOf(program, offset ? [offset] : [], 0);
  return { origin, rowPitch: x, slicePitch: program.math.product([x, y]) };
}

function boxSide(
  program: Program,
  { buffer: { shape }, image, offset, origin }: End,
  sizes: readonly Term[],
): Side {
  const flatter = !origin && !image && shape.length < sizes.length;
  if (offset || flatter) return packedSide(program, tripleOf(program, sizes, 1), offset);
  return {
    ...packedSide(program, tripleOf(program, shape, 1)),
    origin: tripleOf(program, origin ?? [], 0),
  };
}

/** With no other end, that is the buffer's own host copy. */
export function resolvePart(
  step: Keys,
  buffer: JobBuffer,
  { program, bindings }: StepContext,
  end: { buffer?: JobBuffer; prefix?: 'to' | 'from'; onDevice?: boolean } = {},
): Transfer {
  const { math } = program;
  const { buffer: far = buffer, prefix = 'to', onDevice = false } = end;
  const one = (size?: Numeric) => (size === undefined ? undefined : program.size(size, bindings));
  const list = (sizes?: Numeric[]) => sizes?.map((size) => program.size(size, bindings));

  const own: End = {
    buffer,
    image: !!buffer.image,
    offset: one(step.offset),
    origin: list(step.origin),
  };
  const place = { offset: one(step[`${prefix}Offset`]), origin: list(step[`${prefix}Origin`]) };
  const mirrored = far === buffer && !onDevice && !place.offset && !place.origin;
  const other: End = { ...(mirrored ? own : place), buffer: far, image: onDevice && !!far.image };

  const box = !!(step.region || own.origin || other.origin) || own.image || other.image;
  if (!box) {
    const count = one(step.count) ?? math.subtract(buffer.length, own.offset ?? math.number(0));
    const region = tripleOf(program, [count], 1);
    return {
      box,
      region,
      own: packedSide(program, region, own.offset),
      other: packedSide(program, region, other.offset),
    };
  }
  const ownIsFlat = own.offset || (!own.origin && buffer.shape.length < far.shape.length);
  const { origin, buffer: sized } = !own.image && ownIsFlat ? other : own;
  const sizes =
    list(step.region) ??
    sized.shape.map((size, axis) => math.subtract(size, origin?.[axis] ?? math.number(0)));
  return {
    box,
    region: tripleOf(program, sizes, 1),
    own: boxSide(program, own, sizes),
    other: boxSide(program, other, sizes),
  };
}

export function startOf(
  { math }: Program,
  { origin: [x, y, z], rowPitch, slicePitch }: Side,
): Term {
  return math.whole(
    [x, math.product([y, rowPitch]), math.product([z, slicePitch])].reduce(math.add),
  );
}

export const texts = (terms: readonly Term[]): string[] => terms.map(({ text }) => text);

/** In bytes along x, as the rect commands take an origin or a region. */
export const alongX = (program: Program, [x, y, z]: Triple, type: ClType): string[] => [
  program.bytes(x, type),
  y.text,
  z.text,
];

export const rectOf = (program: Program, side: Side, type: ClType): Rect => ({
  origin: alongX(program, side.origin, type),
  pitches: [program.bytes(side.rowPitch, type), program.bytes(side.slicePitch, type)],
});

/** The elements of a host's array that a transfer spans. */
export function hostEnd(
  program: Program,
  array: string,
  length: Term,
  side: Side,
  [x, y, z]: Triple,
): HostEnd {
  const { math } = program;
  const start = startOf(program, side);
  const less = (size: Term) =>
    /^\d+$/.test(size.text) ? math.number(size.first - 1) : math.subtract(size, math.number(1));
  const span = startOf(program, { ...side, origin: [x, less(y), less(z)] });
  const end = math.whole(math.add(start, span));
  if (end.constant || (start.low >= 0 && end.high <= length.low)) {
    return { array, start, end: start.text === '0' && end.text === length.text ? undefined : end };
  }
  // OpenCL checks the device's end of a transfer, but can't know the host's.
  return {
    array,
    end,
    start: derived(applied('inside', start, span, length), 'int', [start, span], start.first),
  };
}
