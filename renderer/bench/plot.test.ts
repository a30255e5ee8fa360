import { test, expect } from 'vitest';
import { ticksOf } from '../ui/chart/axis';
import { durationAxis } from '../ui/chart/scales';
import { metricsFor, paramAxis } from './plot';

test('a rate is plotted only where it is known, with the interval turned over', () => {
  const timing = { medianNs: 1000, intervalNs: [500, 2000], bytesPerSecond: 4e9 };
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
