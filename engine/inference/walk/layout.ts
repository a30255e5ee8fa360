import { BUILTIN_TYPES } from '../../../shared/types/builtin';
import type { Node } from '../../clang/tree';
import { scalarOf, type Type } from '../../clang/types';

/** One number or pointer inside a value. `scalar` is empty for what is no number. */
export interface Lane {
  readonly offset: number;
  readonly scalar: string;
}

export interface Layout {
  readonly size: number;
  readonly align: number;
  /** The first `MOST_LANES` of them. */
  readonly lanes: readonly Lane[];
  /** Of a struct: where each field begins. */
  readonly fields?: ReadonlyMap<Node, number>;
}

const MOST_LANES = 256;
const POINTER_BYTES = 8;
const known = new WeakMap<Type, Layout>();

export const isReal = (scalar: string): boolean =>
  scalar === 'float' || scalar === 'double' || scalar === 'half';

export const sizeOf = (scalar: string): number => BUILTIN_TYPES.get(scalar)?.size ?? 1;

export const repeated = (scalar: string, count: number): Lane[] =>
  Array.from({ length: count }, (_, i) => ({ offset: i * sizeOf(scalar), scalar }));

const moved = (lanes: readonly Lane[], by: number) =>
  lanes.map(({ offset, scalar }) => ({ offset: offset + by, scalar }));

const aligned = (offset: number, align: number) => Math.ceil(offset / align) * align;

function recordLayout(declared: Node | undefined): Layout {
  const members = declared?.children ?? [];
  const packed = members.some(({ kind }) => kind === 'PackedAttr');
  const fields = new Map<Node, number>();
  const lanes: Lane[] = [];
  let [size, align] = [0, 1];
  for (const field of members.filter(({ kind }) => kind === 'FieldDecl')) {
    const layout = layoutOf(field.type);
    const own = packed ? 1 : layout.align;
    const offset = declared!.operator === 'union' ? 0 : aligned(size, own);
    fields.set(field, offset);
    if (offset || !lanes.length) lanes.push(...moved(layout.lanes, offset));
    [size, align] = [Math.max(size, offset + layout.size), Math.max(align, own)];
  }
  return { size: aligned(size, align), align, lanes: lanes.slice(0, MOST_LANES), fields };
}

function measure(type: Type): Layout {
  if (type.kind === 'record') return recordLayout(type.declaration);
  if (type.kind === 'array') {
    const { size, align, lanes } = layoutOf(type.element);
    const { length = 1 } = type;
    const listed = Math.min(length, Math.ceil(MOST_LANES / (lanes.length || 1)));
    const all = Array.from({ length: listed }, (_, i) => moved(lanes, i * size));
    return { size: size * length, align, lanes: all.flat() };
  }
  const scalar = scalarOf(type) ?? '';
  const count = type.kind === 'vector' ? type.length : 1;
  const size = type.kind === 'pointer' ? POINTER_BYTES : sizeOf(scalar) * (count === 3 ? 4 : count);
  return { size, align: size, lanes: repeated(scalar, count) };
}

const NOTHING: Type = { kind: 'other', name: 'void', text: 'void' };

export function layoutOf(type: Type = NOTHING): Layout {
  return known.get(type) ?? known.set(type, measure(type)).get(type)!;
}

/** The lanes that a swizzle such as `xy`, `s3` or `hi` picks from a vector of `length`. */
export function swizzled(name: string, length: number): number[] {
  const half = Math.ceil(length / 2);
  const pick = { lo: [0, 1], hi: [half, 1], even: [0, 2], odd: [1, 2] }[name];
  if (pick) return Array.from({ length: half }, (_, i) => pick[0]! + i * pick[1]!);
  if (/^s/i.test(name)) return [...name.slice(1)].map((digit) => parseInt(digit, 16));
  return [...name].map((letter) => 'xyzwrgba'.indexOf(letter) % 4);
}

/** The least and the most that an integer type holds. */
export function rangeOf(scalar: string): readonly [number, number] {
  if (scalar === 'bool') return [0, 1];
  const count = 2 ** (8 * sizeOf(scalar));
  return scalar.startsWith('u') ? [0, count - 1] : [-count / 2, count / 2 - 1];
}

/** The bytes from the start of a value to the end of the last of these lanes. */
export const widthOf = (lanes: readonly Lane[]): number =>
  lanes.reduce((most, { offset, scalar }) => Math.max(most, offset + sizeOf(scalar)), 0);
