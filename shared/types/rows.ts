import { member, sumOverLanes } from './lanes';
import type { ClType, StructType } from './model';
import { SCALARS } from './scalars';

/** One line of a type's memory map: a field, or bytes that no field uses. */
export interface LayoutRow {
  readonly kind: 'field' | 'padding';
  /** The way to it from the element, such as `where` or `taps[0].weight`. Empty for padding. */
  readonly name: string;
  /** Empty for padding. */
  readonly type: string;
  /** In bytes from the start of the element. */
  readonly offset: number;
  readonly size: number;
  /** The number of fields that it lies inside. */
  readonly depth: number;
  /** A member of a union, whose bytes are also those of an earlier row. */
  readonly overlay?: boolean;
}

const padding = (offset: number, end: number, depth: number): LayoutRow[] =>
  end > offset ? [{ kind: 'padding', name: '', type: '', offset, size: end - offset, depth }] : [];

function fieldRows(struct: StructType, owner: string, start: number, depth: number): LayoutRow[] {
  const rows: LayoutRow[] = [];
  let end = start;
  for (const { name: own, type, offset: inner } of struct.fields) {
    const [name, offset] = [member(owner, own), start + inner];
    rows.push(
      ...padding(end, offset, depth),
      { kind: 'field', name, type: type.name, offset, size: type.size, depth },
      ...layoutRows(type, name, offset, depth + 1),
    );
    end = Math.max(end, offset + type.size);
  }
  const overlays = (struct.overlays ?? []).map(({ name, type, offset }): LayoutRow => ({
    kind: 'field',
    name: member(owner, name),
    type: type.name,
    offset: start + offset,
    size: type.size,
    depth,
    overlay: true,
  }));
  return [...rows, ...padding(end, start + struct.size, depth), ...overlays];
}

/** What lies inside a type, in memory order. An array shows the inside of its first item. */
export function layoutRows(type: ClType, name = '', offset = 0, depth = 0): LayoutRow[] {
  switch (type.kind) {
    case 'scalar':
      return [];
    case 'vector':
      return padding(offset + type.width * SCALARS[type.scalar].size, offset + type.size, depth);
    case 'array':
      return layoutRows(type.element, `${name}[0]`, offset, depth);
    case 'struct':
      return fieldRows(type, name, offset, depth);
  }
}

/** The bytes of one element that hold no value. */
export const paddingBytes = (type: ClType): number =>
  type.size - sumOverLanes(type, (scalar) => SCALARS[scalar].size);
