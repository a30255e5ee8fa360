import type { ClType, Lane, ScalarName } from './model';
import { SCALARS } from './scalars';

const componentName = (index: number, width: number): string =>
  width <= 4 ? 'xyzw'.charAt(index) : `s${index.toString(16)}`;

export const member = (owner: string, name: string): string => (owner ? `${owner}.${name}` : name);

/** The scalars of one element in declaration order, without the padding. */
export function lanesOf(type: ClType, name = '', offset = 0): Lane[] {
  switch (type.kind) {
    case 'scalar':
      return [{ name, offset, scalar: type.scalar }];
    case 'vector':
      return Array.from({ length: type.width }, (_, i) => ({
        name: member(name, componentName(i, type.width)),
        offset: offset + i * SCALARS[type.scalar].size,
        scalar: type.scalar,
      }));
    case 'array':
      return Array.from({ length: type.length }, (_, i) =>
        lanesOf(type.element, `${name}[${i}]`, offset + i * type.element.size),
      ).flat();
    case 'struct':
      return type.fields.flatMap((field) =>
        lanesOf(field.type, member(name, field.name), offset + field.offset),
      );
  }
}

/** The most scalars in one element. */
export const MAX_LANES = 2 ** 18;

/** Adds up a figure over the lanes, without listing them: an array may have millions. */
export function sumOverLanes(type: ClType, figure: (scalar: ScalarName) => number): number {
  const sumOf = (part: ClType) => sumOverLanes(part, figure);
  if (type.kind === 'array') return type.length * sumOf(type.element);
  if (type.kind === 'struct') return type.fields.reduce((sum, field) => sum + sumOf(field.type), 0);
  return figure(type.scalar) * (type.kind === 'vector' ? type.width : 1);
}

export const laneCount = (type: ClType): number => sumOverLanes(type, () => 1);
