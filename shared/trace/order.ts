import { inSlices, type Pausable } from './slices';

const RADIX = 2 ** 11;

/** The indices below `length` that `keep` accepts. */
export function* indicesWhere(
  length: number,
  keep: (index: number) => boolean = () => true,
): Pausable<Uint32Array> {
  const kept = new Uint32Array(length);
  let count = 0;
  yield* inSlices(length, (from, to) => {
    for (let i = from; i < to; i++) if (keep(i)) kept[count++] = i;
  });
  return count === length ? kept : kept.slice(0, count);
}

/** Replaces each position with the event that is there. */
function* lookingUp(positions: Uint32Array, events: Uint32Array): Pausable<Uint32Array> {
  yield* inSlices(positions.length, (from, to) => {
    for (let i = from; i < to; i++) positions[i] = events[positions[i]!]!;
  });
  return positions;
}

/** Like `filter`, but quick on millions, and the same array if all are kept. */
export function* keeping(
  events: Uint32Array,
  keep: (event: number) => boolean,
): Pausable<Uint32Array> {
  const kept = yield* indicesWhere(events.length, (i) => keep(events[i]!));
  return kept.length === events.length ? events : yield* lookingUp(kept, events);
}

/**
 * A stable sort by whole-number keys, which gives the same array if it is in order already.
 * By radix, since a comparison sort is slower on millions, and can't be paused.
 */
export function* sortedBy(
  events: Uint32Array,
  keyOf: (event: number) => number,
): Pausable<Uint32Array> {
  const { length } = events;
  const seen = { least: Infinity, most: -Infinity, ordered: true };
  yield* inSlices(length, (from, to) => {
    for (let i = from; i < to; i++) {
      const key = keyOf(events[i]!);
      if (key < seen.most) seen.ordered = false;
      else seen.most = key;
      if (key < seen.least) seen.least = key;
    }
  });
  if (seen.ordered) return events;
  const keys = new Float64Array(length);
  yield* inSlices(length, (from, to) => {
    for (let i = from; i < to; i++) keys[i] = keyOf(events[i]!) - seen.least;
  });
  return yield* lookingUp(yield* sortedPositions(keys, seen.most - seen.least), events);
}

function* sortedPositions(keys: Float64Array, most: number): Pausable<Uint32Array> {
  const { length } = keys;
  let order = yield* indicesWhere(length);
  let spare: Uint32Array = new Uint32Array(length);
  const digits = new Uint16Array(length);
  for (let scale = 1; most * scale >= 1; scale /= RADIX) {
    const [source, target, places] = [order, spare, new Uint32Array(RADIX + 1)];
    yield* inSlices(length, (from, to) => {
      for (let i = from; i < to; i++) places[(digits[i] = (keys[i]! * scale) & (RADIX - 1)) + 1]!++;
    });
    for (let digit = 1; digit < RADIX; digit++) places[digit]! += places[digit - 1]!;
    yield* inSlices(length, (from, to) => {
      for (let i = from; i < to; i++) target[places[digits[source[i]!]!]!++] = source[i]!;
    });
    [order, spare] = [target, source];
  }
  return order;
}

/** Splits events by a small number, keeping their order. */
export function* partition(
  events: Uint32Array,
  parts: number,
  partOf: (event: number, position: number) => number,
): Pausable<Uint32Array[]> {
  if (parts === 1) return [events];
  const sizes = new Uint32Array(parts);
  yield* inSlices(events.length, (from, to) => {
    for (let i = from; i < to; i++) sizes[partOf(events[i]!, i)]!++;
  });
  const split = Array.from(sizes, (size) =>
    size === events.length ? events : new Uint32Array(size),
  );
  if (sizes.includes(events.length)) return split;
  sizes.fill(0);
  yield* inSlices(events.length, (from, to) => {
    for (let i = from; i < to; i++) {
      const part = partOf(events[i]!, i);
      split[part]![sizes[part]!++] = events[i]!;
    }
  });
  return split;
}
