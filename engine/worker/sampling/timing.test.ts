import { test, expect } from 'vitest';
import { timingOf } from './timing';

test('far outliers are counted beside the histogram, and do not stretch it', () => {
  const values = [...Array.from({ length: 500 }, (_, i) => 1000 + (i % 50)), 1e6, 2e6];
  const { histogram, seriesNs, maxNs } = timingOf(values);
  expect(histogram).toMatchObject({ fromNs: 1000, toNs: 1049, above: 2 });
  expect(histogram.counts.reduce((a, b) => a + b)).toBe(500);
  expect([seriesNs.length, maxNs]).toEqual([120, 2e6]);
});
