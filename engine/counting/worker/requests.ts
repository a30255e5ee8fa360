// What one request costs the memory. `offsets` has each active lane's, and `lanes` their numbers.
import type { Layout } from '../hardware';

const BANK_BYTES = 4;

export interface Request {
  readonly lanes: number[];
  /** With each region at a base of its own, which is a multiple of every size here. */
  readonly offsets: number[];
  bytes: number;
}

const isAscending = (numbers: readonly number[]) =>
  numbers.every((number, i) => !i || numbers[i - 1]! <= number);

export const ascending = (offsets: readonly number[]): readonly number[] =>
  isAscending(offsets) ? offsets : [...offsets].sort((a, b) => a - b);

/** Counts the aligned stretches of `size` that `bytes` at each of the sorted offsets touch. */
export function stretches(
  sorted: readonly number[],
  bytes: number,
  size: number,
  visit?: (stretch: number) => void,
): number {
  let [count, next] = [0, 0];
  for (const offset of sorted) {
    const first = Math.max(next, Math.floor(offset / size));
    next = Math.floor((offset + bytes - 1) / size) + 1;
    count += next - first;
    if (visit) for (let stretch = first; stretch < next; stretch++) visit(stretch);
  }
  return count;
}

/** The most lanes that have one offset. */
export function mostAlike(sorted: readonly number[]): number {
  let [most, run] = [1, 1];
  for (let i = 1; i < sorted.length; i++) {
    run = sorted[i] === sorted[i - 1] ? run + 1 : 1;
    most = Math.max(most, run);
  }
  return most;
}

/** Whether each lane has the offset of the one whose number differs by `bit`, where that is active. */
function isPaired({ lanes, offsets }: Request, bit: number): boolean {
  return lanes.every((lane, i) => {
    const other = lanes.indexOf(lane ^ bit);
    return other < 0 || offsets[other] === offsets[i];
  });
}

const words = new Uint8Array(64);

/**
 * Local memory serves a word of each bank in a pass, so wide elements take the lanes in several
 * phases: half as many where the lanes read in pairs. Lanes of one phase conflict where they want
 * different words of one bank.
 */
export function bankPasses(request: Request, isRead: boolean, { banks }: Layout) {
  const { lanes, offsets, bytes } = request;
  const width = 2 ** Math.ceil(Math.log2(Math.max(1, bytes / BANK_BYTES)));
  const paired = width > 1 && isRead && (isPaired(request, 1) || isPaired(request, 2));
  const together = (banks / width) * (paired ? 2 : 1);
  let [passes, phases] = [0, 0];
  for (let from = 0, to = 0; from < lanes.length; from = to, phases++) {
    const phase = Math.floor(lanes[from]! / together);
    while (to < lanes.length && Math.floor(lanes[to]! / together) === phase) to++;
    let most = 0;
    words.fill(0);
    stretches(ascending(offsets.slice(from, to)), bytes, BANK_BYTES, (word) => {
      most = Math.max(most, ++words[word % banks]!);
    });
    passes += most;
  }
  return { passes, phases };
}
