import type { Command, Trace } from './model';
import { indicesWhere, partition, sortedBy } from './order';
import { inSlices, type Pausable } from './slices';

/** A series is summed up once for each so many events, so no question about it reads more. */
export const BLOCK = 32;

/** Events in a form that can be searched by time. */
export interface Series {
  /** The trace's columns that bound them. */
  readonly from: Float64Array;
  readonly to: Float64Array;
  /** In order of `from`. */
  readonly events: Uint32Array;
  /** For each position, the event up to there that ends last, so that ends can be searched too. */
  readonly furthest: Uint32Array;
  /** When each block begins. Small enough to stay in the cache, which the columns are not. */
  readonly blocks: Float64Array;
}

/** `events` must be in order of `from`. */
export function* seriesOf(
  events: Uint32Array,
  from: Float64Array,
  to: Float64Array,
): Pausable<Series> {
  let furthest = events;
  const blocks = new Float64Array(Math.ceil(events.length / BLOCK));
  yield* inSlices(events.length, (first, end) => {
    for (let i = first; i < end; i += BLOCK) blocks[i / BLOCK] = from[events[i]!]!;
    for (let i = first || 1; i < end; i++) {
      if (to[events[i]!]! >= to[furthest[i - 1]!]!) continue;
      if (furthest === events) furthest = events.slice();
      furthest[i] = furthest[i - 1]!;
    }
  });
  return { from, to, events, furthest, blocks };
}

/**
 * The first position from `low` whose event begins at `time` or later. The nearer, the quicker.
 * If it may begin `slack` later than the first, the start of a block may do, which saves a search.
 */
export function firstFrom(series: Series, time: number, low = 0, slack = 0): number {
  const { events, from, blocks } = series;
  if (low >= events.length || from[events[low]!]! >= time) return low;
  let before = Math.floor(low / BLOCK);
  let after = before + 1;
  for (let stride = 1; after < blocks.length && blocks[after]! < time; stride *= 4) {
    before = after;
    after += stride;
  }
  after = Math.min(after, blocks.length);
  while (after - before > 1) {
    const middle = (before + after) >>> 1;
    if (blocks[middle]! < time) before = middle;
    else after = middle;
  }
  if (after < blocks.length && blocks[after]! - blocks[before]! < slack) return after * BLOCK;
  let high = Math.min(events.length, after * BLOCK);
  for (low = Math.max(low, before * BLOCK) + 1; low < high;) {
    const middle = (low + high) >>> 1;
    if (from[events[middle]!]! < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Gives each event, in order of `from`, the first of `most` rows that is free when it begins. */
export function* stack(
  events: Uint32Array,
  from: Float64Array,
  to: Float64Array,
  most: number,
): Pausable<Uint32Array[]> {
  const rowOf = new Uint16Array(events.length);
  const freeAt = new Float64Array(most).fill(-Infinity);
  let rows = 0;
  yield* inSlices(events.length, (first, end) => {
    for (let i = first; i < end; i++) {
      const event = events[i]!;
      let row = 0;
      while (row < most - 1 && freeAt[row]! > from[event]!) row++;
      freeAt[row] = to[event]!;
      rowOf[i] = row;
      if (row >= rows) rows = row + 1;
    }
  });
  return yield* partition(events, rows, (_, i) => rowOf[i]!);
}

export function* inOrderOfStart({ start }: Trace): Pausable<Uint32Array> {
  return yield* sortedBy(yield* indicesWhere(start.length), (event) => start[event]!);
}

/** Splits events by something that their commands have. In order of first use, and none is empty. */
export function* splitBy<Key>(
  { commands, command }: Trace,
  events: Uint32Array,
  keyOf: (command: Command) => Key,
): Pausable<[Key, Uint32Array][]> {
  const parts = new Map<Key, number>();
  const partOf = commands.map(keyOf).map((key) => {
    if (!parts.has(key)) parts.set(key, parts.size);
    return parts.get(key)!;
  });
  const members = yield* partition(events, parts.size, (event) => partOf[command[event]!]!);
  return [...parts.keys()]
    .map((key, i): [Key, Uint32Array] => [key, members[i]!])
    .filter(([, events]) => events.length);
}
