import { expect, test } from 'vitest';
import { ticksOf } from '../chart/axis';
import { durationAxis, metricsFor, paramAxis } from './plot';
import { parseSweepValues, suggestSweep } from './sweep';
import { ratesOf, timingOf } from './timing';

test.each([
  ['32, 64,128', [32, 64, 128]],
  ['1:4', [1, 2, 3, 4]],
  ['8:1:-3', [8, 5, 2]],
  ['0.1:0.3:0.1', [0.1, 0.2, 0.3]],
  ['2**10:2**14:x4', [1024, 4096, 16384]],
  ['1:1000:*10, 10, 7', [1, 10, 100, 1000, 7]],
  [suggestSweep(64), [16, 32, 64, 128, 256]],
  [suggestSweep(3), [3, 6, 12, 24, 48]],
  [suggestSweep(0), [0, 1, 2, 3, 4]],
])('reads the sweep %s', (text, values) => expect(parseSweepValues(text)).toEqual(values));

test.each([
  ['1,,2', /not a number/],
  ['1,024', /write 1024/],
  ['4:1', /never gets from 4 to 1/],
  ['1:4:0', /never gets/],
  ['0:8:x2', /never gets/],
  ['1:8:x1', /never gets/],
  ['1:8:x0', /never gets/],
  ['1:2:3:4', /Write a sweep as/],
  ['1:257', /at most 256/],
  ['1:1e15', /at most 256/],
  ['1:256, 0', /at most 256/],
  ['many', /many/],
])('refuses the sweep %s', (text, why) => expect(() => parseSweepValues(text)).toThrow(why));

test('far outliers are counted beside the histogram, and do not stretch it', () => {
  const values = [...Array.from({ length: 500 }, (_, i) => 1000 + (i % 50)), 1e6, 2e6];
  const { histogram, seriesNs, maxNs } = timingOf(values);
  expect(histogram).toMatchObject({ fromNs: 1000, toNs: 1049, above: 2 });
  expect(histogram.counts.reduce((a, b) => a + b)).toBe(500);
  expect([seriesNs.length, maxNs]).toEqual([120, 2e6]);
});

test('a rate is plotted only where it is known, with the interval turned over', () => {
  const timing = { medianNs: 1000, intervalNs: [500, 2000], ...ratesOf(1000, 4000, NaN) };
  const metrics = metricsFor([timing]);
  expect(metrics.map(({ title }) => title)).toEqual(['Time', 'Bandwidth']);
  expect(metrics[1].read(timing)).toEqual({ value: 4e9, low: 2e9, high: 8e9 });
});

test('axes have ticks that can be told apart', () => {
  const labels = (axis) => ticksOf(axis, 5).map(({ label }) => label);
  expect(labels(paramAxis([16, 64, 256]).axis)).toEqual(['16', '32', '64', '128', '256']);
  expect(labels(durationAxis({ from: 1_000_500, to: 1_003_400 }))).toEqual([
    '1.001 ms',
    '1.002 ms',
    '1.003 ms',
  ]);
});
