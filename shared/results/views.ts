import { lanesOf } from '../types/lanes';
import { isInteger } from '../types/scalars';
import type { BufferInfo } from './model';
import type { Summary, ValueRange } from './queries';

export const VIEW_NAMES = ['table', 'grid', 'plot', 'histogram', 'heat', 'image', 'stats'] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

/** Up to this many rows and columns, numbers say more than colours. */
const SMALL_MATRIX = 32;

/** A buffer as a stack of rectangles. */
export interface Sheet {
  readonly width: number;
  readonly height: number;
  readonly slices: number;
  /** The elements in a cell. */
  readonly group: number;
}

/** Whether the two can be subtracted element by element. */
export const isComparable = (a: BufferInfo, b: BufferInfo): boolean =>
  a.length === b.length &&
  a.type.size === b.type.size &&
  JSON.stringify(lanesOf(a.type)) === JSON.stringify(lanesOf(b.type));

/** As numpy keeps a picture: [height, width, 3]. */
export const hasChannelAxis = ({
  type,
  shape,
  image,
}: Pick<BufferInfo, 'type' | 'shape' | 'image'>): boolean =>
  !image && type.kind === 'scalar' && shape.length > 2 && [3, 4].includes(shape.at(-1)!);

/** The width of the squarest rectangle that the elements fill, else one that leaves a gap. */
function squareWidth(length: number): number {
  const side = Math.ceil(Math.sqrt(length));
  for (let width = side; width <= 2 * side; width++) if (length % width === 0) return width;
  return side;
}

/** The last two axes are the rectangle. A flat buffer is cut into rows of `rowLength`. */
export function sheetOf(buffer: BufferInfo, view: ViewName, rowLength?: number): Sheet {
  const { shape, length } = buffer;
  if (shape.length === 1) {
    const width = Math.min(length, rowLength ?? squareWidth(length));
    return { width, height: Math.ceil(length / width), slices: 1, group: 1 };
  }
  const group = view === 'image' && hasChannelAxis(buffer) ? shape.at(-1)! : 1;
  const [height, width] = shape.slice(group > 1 ? -3 : -2) as [number, number];
  return { width, height, slices: length / (width * height * group), group };
}

/** The cell that holds an element. */
export function cellOf(index: number, { width, height, group }: Sheet) {
  const cell = Math.floor(index / group);
  const row = Math.floor(cell / width);
  return { x: cell % width, y: row % height, slice: Math.floor(row / height) };
}

export const indexAt = ({ width, height, group }: Sheet, slice: number, y: number, x: number) =>
  ((slice * height + y) * width + x) * group;

/** The lanes that are red, green, blue and alpha, as far as there are any. One lane is grey. */
export function channelsOf(buffer: BufferInfo): number[] {
  const { type, shape, image } = buffer;
  const order = image?.order.replace(/^s/, '');
  if (order && /^[RGBA]{4}$/.test(order)) return [...'RGBA'].map((name) => order.indexOf(name));
  const count = hasChannelAxis(buffer) ? shape.at(-1)! : type.kind === 'vector' ? type.width : 1;
  return Array.from({ length: count }, (_, i) => i);
}

export function viewsOf(buffer: BufferInfo): ViewName[] {
  const { kind } = buffer.type;
  const pixels = (kind === 'scalar' || kind === 'vector') && channelsOf(buffer).length <= 4;
  return VIEW_NAMES.filter((view) => view !== 'image' || pixels);
}

export function defaultView(buffer: BufferInfo): ViewName {
  const { type, shape } = buffer;
  if (shape.length < 2 || !viewsOf(buffer).includes('image')) return 'table';
  if (buffer.image) return 'image';
  const { width, height } = sheetOf(buffer, 'image');
  const channels = channelsOf(buffer).length;
  const small = Math.max(width, height) <= SMALL_MATRIX || Math.min(width, height) <= 4;
  if (small) return type.kind === 'scalar' ? 'grid' : 'table';
  const scalar = lanesOf(type)[0]!.scalar;
  if (channels === 1) return scalar === 'uchar' ? 'image' : 'heat';
  const colour = !isInteger(scalar) || scalar === 'uchar' || scalar === 'ushort';
  return channels > 2 && colour ? 'image' : 'table';
}

/** What the ends of the colour scale stand for, unless the user says. */
export function colourRange(
  buffer: BufferInfo,
  view: ViewName,
  difference: boolean,
  summaries: readonly Summary[],
): ValueRange {
  const filled = summaries.filter(({ finite }) => finite);
  const min = filled.length ? Math.min(...filled.map(({ min }) => min)) : 0;
  const max = filled.length ? Math.max(...filled.map(({ max }) => max)) : 0;
  const size = Math.max(-min, max, 0);
  if (view !== 'image') return difference ? [size && -size, size] : [min, max];
  if (difference) return [0, size || 1];
  const { scalar } = lanesOf(buffer.type)[0]!;
  if (scalar === 'uchar') return [0, 255];
  // Rounding leaves a filtered picture a little outside 0 to 1.
  return min >= -0.01 && max <= 1.01 ? [0, 1] : [min, max];
}
