import { expect, it } from 'vitest';
import { around, scaleOf, ticksOf, within } from './axis';

it.each([
  [{ from: -0.25, to: 0.45 }, '-0.2 0 0.2 0.4'],
  [{ from: -0.5, to: 1.5, whole: true }, '0 1'],
  [{ from: 0, to: 120_000, whole: true }, '0 50k 100k'],
  [{ from: 0, to: 2e6, whole: true }, '0 0.5M 1M 1.5M 2M'],
  [{ from: 69_999.5, to: 70_002, whole: true }, '70000 70001 70002'],
  [{ from: 0, to: 3e-7 }, '0 1e-7 2e-7 3e-7'],
  [{ from: 1e9, to: 2.1e9 }, '1e9 1.5e9 2e9'],
  [{ from: 0.5, to: 2000, log: true }, '1 10 100 1000'],
  [{ from: 1, to: 1 }, ''],
])('labels %j', (axis, labels) => {
  expect(
    ticksOf(axis, 5)
      .map(({ label }) => label)
      .join(' '),
  ).toBe(labels);
});

it('maps values to pixels and back on a logarithmic axis', () => {
  const scale = scaleOf({ from: 1, to: 100, log: true }, 200, 0);
  expect(scale.pixelOf(10)).toBeCloseTo(100);
  expect(scale.valueAt(0)).toBeCloseTo(100);
});

it('gives a constant some room, and keeps a view within bounds', () => {
  expect(around(0, 0)).toEqual({ from: -1, to: 1 });
  expect(within({ from: 8, to: 12 }, { from: 0, to: 10 })).toEqual({ from: 6, to: 10 });
});
