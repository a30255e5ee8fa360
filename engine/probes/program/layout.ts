import { integerOf } from '../../clang/constant';
import type { Node, Type } from '../../clang/tree';

const SCALAR_BYTES: Readonly<Record<string, number>> = {
  bool: 1,
  char: 1,
  short: 2,
  half: 2,
  int: 4,
  float: 4,
};

const fieldsOf = (declaration: Node | undefined): Node[] =>
  (declaration?.children ?? []).filter(({ kind }) => kind === 'FieldDecl');

const roundUp = (bytes: number, multiple: number) => Math.ceil(bytes / multiple) * multiple;

/** What the `aligned` attributes of a struct or a member ask for. */
const askedBy = (declaration: Node | undefined): number[] =>
  (declaration?.children ?? [])
    .filter(({ kind }) => kind === 'AlignedAttr')
    .map(({ children: [bytes] }) => Number((bytes && integerOf(bytes)) ?? 16));

const placementOf = (field: Node) => Math.max(alignmentOf(field.type!), ...askedBy(field));

export function alignmentOf(type: Type): number {
  if (type.kind === 'array') return alignmentOf(type.element);
  if (type.kind !== 'record') return sizeOf(type);
  const { declaration } = type;
  return Math.max(1, ...askedBy(declaration), ...fieldsOf(declaration).map(placementOf));
}

/** Exact for numbers, vectors and arrays of them. A packed struct is taken for an unpacked one. */
export function sizeOf(type: Type): number {
  switch (type.kind) {
    case 'scalar':
      return SCALAR_BYTES[type.name.replace(/^u/, '')] ?? 8;
    case 'vector':
      return sizeOf(type.element) * (type.length === 3 ? 4 : type.length);
    case 'array':
      return sizeOf(type.element) * (type.length ?? 1);
    case 'record': {
      const place = (end: number, field: Node) =>
        type.declaration!.operator === 'union'
          ? Math.max(end, sizeOf(field.type!))
          : roundUp(end, placementOf(field)) + sizeOf(field.type!);
      return roundUp(fieldsOf(type.declaration).reduce(place, 0), alignmentOf(type));
    }
    default:
      return 8;
  }
}

/** What the size and the address of every value of the type are a multiple of, lane by lane. */
export function unitOf(type: Type): number {
  if (type.kind === 'vector' || type.kind === 'array') return unitOf(type.element);
  if (type.kind === 'record')
    return Math.min(8, ...fieldsOf(type.declaration).map((field) => unitOf(field.type!)));
  return type.kind === 'scalar' ? sizeOf(type) : 4;
}

/** The lengths of an array's axes. None for any other type. */
export const axesOf = (type: Type): number[] =>
  type.kind === 'array' ? [type.length ?? 1, ...axesOf(type.element)] : [];

/** The text of each lane of a value. A scalar is its own only lane. */
export const lanesIn = (text: string, type: Type): string[] =>
  type.kind === 'vector'
    ? Array.from({ length: type.length }, (_, lane) => `${text}.s${lane.toString(16)}`)
    : [text];

/** The lanes that a swizzle such as `xz`, `s0A` or `hi` takes from a vector of `length`. */
export function swizzled(name: string, length: number): number[] {
  const half = Math.ceil(length / 2);
  const halves: Record<string, (lane: number) => number> = {
    lo: (lane) => lane,
    hi: (lane) => lane + half,
    even: (lane) => 2 * lane,
    odd: (lane) => 2 * lane + 1,
  };
  if (Object.hasOwn(halves, name)) return Array.from({ length: half }, (_, i) => halves[name]!(i));
  if (/^s/i.test(name)) return [...name.slice(1)].map((digit) => parseInt(digit, 16));
  return [...name].map((letter) => 'xyzwrgba'.indexOf(letter) % 4);
}
