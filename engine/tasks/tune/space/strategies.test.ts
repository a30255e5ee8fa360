import { expect, test } from 'vitest';
import { median } from '../../../../shared/statistics/summary';
import { STRATEGY_NAMES } from '../../../../shared/tune/model';
import { replay } from '../../../../testing/replay';
import { enoughRuns } from '../worker/pruning';
import { keyOf, Space } from './space';

const grid = (axes, side, holds = (_) => true) =>
  new Space({
    axes: Array.from({ length: axes }, (_, i) => ({
      name: `P${i}`,
      values: [...Array(side).keys()],
    })),
    conditions: [{ depth: axes - 1, holds }],
    derived: [],
  });

/** A bowl around 6 on each axis, beside a region where every candidate fails. */
const timeOf = (point) =>
  point[0] < 2 ? Infinity : point.reduce((sum, value) => sum + (value - 6) ** 2, 20) * 1000;

test.each(STRATEGY_NAMES)('%s tries each valid point once, then ends', (strategy) => {
  const space = grid(3, 4, ([a, b]) => a !== b);
  const tried = replay(space, timeOf, { strategy, seed: 1, trials: 1000, workers: 3 });
  expect(tried.map(keyOf).sort()).toEqual(space.points.map(keyOf));
});

const billion = grid(9, 10);

test.each(['random', 'guided'])('%s follows its seed', (strategy) => {
  const search = (seed) => replay(billion, timeOf, { strategy, seed, trials: 15 });
  expect(search(7)).toEqual(search(7));
  expect(search(7)).not.toEqual(search(8));
});

test('guided gets nearer to the best of a billion points than random with five times the trials', () => {
  const best = (strategy, trials) =>
    median(
      [1, 2, 3].map((seed) =>
        Math.min(...replay(billion, timeOf, { strategy, seed, trials }).map(timeOf)),
      ),
    );
  expect(best('guided', 80)).toBeLessThan(best('random', 400));
});

test('exhaustive refuses a space that is too large to list', () => {
  const search = () => replay(billion, timeOf, { strategy: 'exhaustive', seed: 0, trials: 1 });
  expect(search).toThrow(/1,000,000,000 combinations.*guided/);
});

test.each([
  [25e6, 10e6, 1],
  [13e6, 10e6, 3],
  [11e6, 10e6, 7],
  [25e6, undefined, 7],
  [2500, 1000, 15],
  [5e8, undefined, 3],
])('a candidate of %d ns against a best of %s gets %d runs', (ns, bestNs, runs) => {
  const times = [];
  while (!enoughRuns(times, bestNs)) times.push(ns);
  expect(times).toHaveLength(runs);
});
