/** Work that may be paused at each `yield`, which tells how many events it has just gone through. */
export type Pausable<Result> = Generator<number, Result>;

/** A millisecond or two of most loops. */
export const SLICE = 2 ** 16;

/** The bounds of each slice of `length` events. */
const slices = (length: number): [from: number, to: number][] =>
  Array.from({ length: Math.ceil(length / SLICE) }, (_, i) => [
    i * SLICE,
    Math.min(length, (i + 1) * SLICE),
  ]);

/** Calls `step` for each slice. A loop is quicker in a plain function than in a generator. */
export function* inSlices(
  length: number,
  step: (from: number, to: number) => void,
): Pausable<void> {
  for (const [from, to] of slices(length)) {
    step(from, to);
    yield to - from;
  }
}

/** The sum of `term` over the indices below `length`. */
export function* summing(length: number, term: (index: number) => number): Pausable<number> {
  let total = 0;
  yield* inSlices(length, (from, to) => {
    let sum = 0;
    for (let i = from; i < to; i++) sum += term(i);
    total += sum;
  });
  return total;
}

/** Does all the work at once. */
export function finished<Result>(work: Pausable<Result>): Result {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}
