import { volumeOf } from '../sizes';
import type { BufferInfo } from './model';
import { coordinatesOf } from './position';
import { hasChannelAxis } from './views';

export type LinkKind = 'position' | 'index' | 'transposed' | 'scaled';

/** How the elements of a buffer lie over those of the buffer that leads it. */
export interface Link {
  readonly kind: LinkKind;
  /** The shape in which its cells are counted. */
  readonly cells: readonly number[];
  /** The elements in a cell. */
  readonly group: number;
}

type Shaped = Pick<BufferInfo, 'type' | 'shape' | 'length' | 'image'>;

/** A buffer over itself. Axes of size 1 do not count, and the channels of a pixel are one cell. */
export function ownLink(buffer: Shaped): Link {
  const group = hasChannelAxis(buffer) ? buffer.shape.at(-1)! : 1;
  const cells = buffer.shape.slice(0, group > 1 ? -1 : undefined).filter((size) => size > 1);
  return { kind: 'position', cells: cells.length ? cells : [1], group };
}

const same = (a: readonly number[], b: readonly number[]) => String(a) === String(b);
const swapped = (axes: readonly number[]) => [...axes.slice(0, -2), axes.at(-1)!, axes.at(-2)!];

/** Every way in which `buffer` could lie over `leader`. */
export function possibleLinks(buffer: Shaped, leader: Shaped): Link[] {
  const [own, led] = [ownLink(buffer), ownLink(leader)];
  const links: Link[] = [];
  const aligned = same(own.cells, led.cells);
  if (aligned) links.push(own);
  else if (buffer.length === leader.length) links.push({ ...led, kind: 'index' });
  else if (volumeOf(own.cells) === volumeOf(led.cells))
    links.push({ kind: 'index', cells: led.cells, group: own.group });
  if (own.cells.length > 1 && same(swapped(own.cells), led.cells))
    links.push({ ...own, kind: 'transposed' });
  if (!aligned && own.cells.length === led.cells.length) links.push({ ...own, kind: 'scaled' });
  return links;
}

const FACTORS = [2, 3, 4, 8, 16];
/** Anything smaller is more often a filter or a tile than a picture. */
const SMALLEST_PICTURE = 16;

const isShrunk = (small: readonly number[], large: readonly number[]) =>
  small.length > 1 &&
  Math.min(...small) >= SMALLEST_PICTURE &&
  FACTORS.some((factor) => small.every((size, axis) => Math.abs(size - large[axis]! / factor) < 1));

/** What the shapes suggest. Only `position` and `index` are more than a guess. */
export function likelyLink(buffer: Shaped, leader: Shaped): Link | undefined {
  const [own, led] = [ownLink(buffer).cells, ownLink(leader).cells];
  const likely: Record<LinkKind, boolean> = {
    position: true,
    index: own.length === 1 || led.length === 1,
    transposed: true,
    scaled: isShrunk(own, led) || isShrunk(led, own),
  };
  return possibleLinks(buffer, leader).find(({ kind }) => likely[kind]);
}

export const isGuess = ({ kind }: Link): boolean => kind === 'transposed' || kind === 'scaled';

/** Whether the rows of one are the columns of the other. */
export const isTurned = (a: Link, b: Link): boolean =>
  (a.kind === 'transposed') !== (b.kind === 'transposed');

/** The element at the same place as `index`, for two buffers with one leader. */
export function followLink(index: number, from: Link, to: Link): number {
  const middle = coordinatesOf(Math.floor(index / from.group), from.cells).map(
    (coordinate, axis) => (coordinate + 0.5) / from.cells[axis]!,
  );
  const place = isTurned(from, to) ? swapped(middle) : middle;
  const cell = to.cells.reduce(
    (sum, size, axis) => sum * size + Math.floor(place[axis]! * size),
    0,
  );
  return cell * to.group + (from.group === to.group ? index % from.group : 0);
}
