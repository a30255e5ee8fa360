import type { ClType, Lane } from './model';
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

export function laneCount(type: ClType): number {
  if (type.kind === 'array') return type.length * laneCount(type.element);
  if (type.kind === 'struct') return type.fields.reduce((sum, f) => sum + laneCount(f.type), 0);
  return type.kind === 'vector' ? type.width : 1;
}
