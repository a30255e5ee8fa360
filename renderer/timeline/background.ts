import { create } from 'zustand';
import type { Pausable } from '../../shared/trace/slices';

// Whatever goes through every event of a trace does so in slices, between frames.

const TURN_MS = 10;
/** Work on fewer events than this is never paused, so a small trace shows in one frame. */
const LEAST_EVENTS_A_TURN = 2 ** 17;

/** `pending` counts the results that are on their way. Components that use any subscribe to this. */
export const useBackground = create(() => ({ pending: 0 }));

function takeTurn<Result>(work: Pausable<Result>): IteratorResult<number, Result> {
  const until = performance.now() + TURN_MS;
  for (let events = 0; ;) {
    const step = work.next();
    if (step.done) return step;
    events += step.value;
    if (events >= LEAST_EVENTS_A_TURN && performance.now() > until) return step;
  }
}

const nextTurn = () => new Promise((resolve) => setTimeout(resolve));

/** `undefined` if it is no longer `wanted`. */
export async function inBackground<Result>(work: Pausable<Result>, wanted: () => boolean) {
  for (; wanted(); await nextTurn()) {
    const { done, value } = takeTurn(work);
    if (done) return value;
  }
  return undefined;
}

const count = (change: number) =>
  useBackground.setState(({ pending }) => ({ pending: pending + change }));

/**
 * Keeps the last result for as long as its first argument lives. While a long one is worked out,
 * the function gives the one before, if there is any.
 */
export function worked<Key extends object, Rest extends unknown[], Result>(
  compute: (key: Key, ...rest: Rest) => Pausable<Result>,
) {
  const last = new WeakMap<Key, { rest: Rest; result?: Result }>();
  async function goOn(key: Key, work: Pausable<Result>): Promise<void> {
    const entry = last.get(key)!;
    await nextTurn();
    count(1);
    try {
      entry.result = await inBackground(work, () => last.get(key) === entry);
    } finally {
      count(-1);
    }
  }
  return (key: Key, ...rest: Rest): Result | undefined => {
    const known = last.get(key);
    if (known?.rest.every((value, i) => value === rest[i])) return known.result;
    const work = compute(key, ...rest);
    const { done, value } = takeTurn(work);
    last.set(key, { rest, result: done ? value : known?.result });
    if (!done) void goOn(key, work);
    return last.get(key)!.result;
  };
}

/** The same for what is quick enough to do at once. */
export function remembered<Key extends object, Rest extends unknown[], Result>(
  compute: (key: Key, ...rest: Rest) => Result,
) {
  const last = new WeakMap<Key, { rest: Rest; result: Result }>();
  return (key: Key, ...rest: Rest): Result => {
    if (!last.get(key)?.rest.every((value, i) => value === rest[i]))
      last.set(key, { rest, result: compute(key, ...rest) });
    return last.get(key)!.result;
  };
}
