const RADIX = 2 ** 11;

/** The indices below `length` that `keep` accepts. */
export function indicesWhere(length: number, keep: (index: number) => boolean): Uint32Array {
  const kept = new Uint32Array(length);
  let count = 0;
  for (let i = 0; i < length; i++) if (keep(i)) kept[count++] = i;
  return count === length ? kept : kept.slice(0, count);
}

/** Like `filter`, but quick on a million, and the same array if all are kept. */
export function keeping(events: Uint32Array, keep: (event: number) => boolean): Uint32Array {
  const kept = indicesWhere(events.length, (i) => keep(events[i]!));
  if (kept.length === events.length) return events;
  for (let i = 0; i < kept.length; i++) kept[i] = events[kept[i]!]!;
  return kept;
}

/**
 * A stable sort by whole-number keys, which gives the same array if it is in order already.
 * By radix, since a comparison sort of a million events holds the window for a second.
 */
export function sortedBy(events: Uint32Array, keyOf: (event: number) => number): Uint32Array {
  const { length } = events;
  const keys = new Float64Array(length);
  for (let i = 0; i < length; i++) keys[i] = keyOf(events[i]!);
  const positions = sortedPositions(keys);
  if (positions) for (let i = 0; i < length; i++) positions[i] = events[positions[i]!]!;
  return positions ?? events;
}

/** `undefined` if the keys are in order. */
function sortedPositions(keys: Float64Array): Uint32Array | undefined {
  const { length } = keys;
  let [least, most, ordered] = [Infinity, -Infinity, true];
  for (let i = 0; i < length; i++) {
    if (keys[i]! < most) ordered = false;
    else most = keys[i]!;
    if (keys[i]! < least) least = keys[i]!;
  }
  if (ordered) return undefined;

  let [from, to] = [new Uint32Array(length), new Uint32Array(length)];
  for (let i = 0; i < length; i++) from[i] = i;
  const digits = new Uint16Array(length);
  for (let unit = 1; unit <= most - least; unit *= RADIX) {
    for (let i = 0; i < length; i++) digits[i] = ((keys[i]! - least) / unit) & (RADIX - 1);
    scatter(from, to, digits);
    [from, to] = [to, from];
  }
  return from;
}

function scatter(from: Uint32Array, to: Uint32Array, digits: Uint16Array): void {
  const places = new Uint32Array(RADIX + 1);
  for (let i = 0; i < digits.length; i++) places[digits[i]! + 1]!++;
  for (let digit = 1; digit < RADIX; digit++) places[digit]! += places[digit - 1]!;
  for (let i = 0; i < from.length; i++) to[places[digits[from[i]!]!]!++] = from[i]!;
}

/** Splits events by a small number, keeping their order. */
export function partition(
  events: Uint32Array,
  parts: number,
  partOf: (event: number, position: number) => number,
): Uint32Array[] {
  const sizes = new Uint32Array(parts);
  for (let i = 0; i < events.length; i++) sizes[partOf(events[i]!, i)]!++;
  const split = Array.from(sizes, (size) =>
    size === events.length ? events : new Uint32Array(size),
  );
  if (sizes.includes(events.length)) return split;
  for (let i = events.length - 1; i >= 0; i--) {
    const part = partOf(events[i]!, i);
    split[part]![--sizes[part]!] = events[i]!;
  }
  return split;
}
