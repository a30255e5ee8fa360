import { expect, test } from 'vitest';
import { median } from '../shared/statistics/summary';
import { formatTable, isMet } from './table';

test('a target limits the ratio where there is a baseline, and else the figure', () => {
  const baseline = { name: 'C', figure: 200 };
  expect(
    formatTable([
      { name: 'Start', figure: 320, unit: 'ms', baseline, atMost: 1.5 },
      { name: 'Copy', figure: 190, unit: 'GB/s', baseline, atLeast: 0.9 },
      { name: 'Paint', figure: 31.25, unit: 'ms', atMost: 50 },
    ]).split('\n'),
  ).toEqual([
    'Benchmark  Figure    Baseline      Ratio  Target',
    'Start      320 ms    200 ms (C)    1.6×   ≤ 1.5×   MISSED',
    'Copy       190 GB/s  200 GB/s (C)  0.95×  ≥ 0.9×   met',
    'Paint      31.3 ms                        ≤ 50 ms  met',
  ]);
});

test('a figure that is no number misses its target', () => {
  expect(isMet({ name: '', figure: median([]), unit: 'ms', atMost: 1 })).toBe(false);
});

test('median', () => {
  expect([median([10, 9, 1]), median([10, 1, 9, 2])]).toEqual([9, 5.5]);
});
