import { expect, it, vi } from 'vitest';
import { useBackground, worked } from './background';

it('gives the last result while a long one is worked out, and drops one that is overtaken', async () => {
  vi.useFakeTimers();
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const done = [];
  const work = worked(function* (_: object, turns: number) {
    for (let i = 0; i < turns; i++) {
      now += 100;
      yield 1e6;
    }
    done.push(turns);
    return turns;
  });
  const key = {};
  expect([work(key, 0), work(key, 50), work(key, 3)]).toEqual([0, 0, 0]);
  await vi.runAllTimersAsync();
  expect([work(key, 3), done, useBackground.getState().pending]).toEqual([3, [0, 3], 0]);
});
