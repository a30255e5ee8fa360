import { test, expect } from 'vitest';
import { scaleOf, ticksOf } from '../ui/chart/axis';
import { durationAxis } from '../ui/chart/scales';
import { guideFor, metricAxis, metricsFor, paramAxis, scalesFor } from './plot';

test('a rate is plotted only where it is known, with the interval turned over', () => {
  const timing = { medianNs: 1000, intervalNs: [500, 2000], bytesPerSecond: 4e9 };
  const metrics = metricsFor([timing]);
  expect(metrics.map(({ title }) => title)).toEqual(['Time', 'Bandwidth']);
  expect(metrics[1].read(timing)).toEqual({ value: 4e9, low: 2e9, high: 8e9 });
});

test('axes have ticks that can be told apart', () => {
  const labels = (axis) => ticksOf(axis, 5).map(({ label }) => label);
  expect(labels(paramAxis('N', [16, 64, 256], true).axis)).toEqual([
    '16',
    '32',
    '64',
    '128',
    '256',
  ]);
  expect(labels(durationAxis({ from: 1_000_500, to: 1_003_400 }))).toEqual([
    '1.001 ms',
    '1.002 ms',
    '1.003 ms',
  ]);
});

const [TIME, RATE] = metricsFor([{ medianNs: 1, intervalNs: [1, 1], bytesPerSecond: 1 }]);
const pointsOf = (params: number[], of: (param: number) => number) =>
  params.map((param) => ({ param, value: of(param), low: of(param), high: of(param) }));

test.each([
  [[1024, 4096, 16384, 65536], 'log'],
  [[1000, 10_000, 100_000], 'log'],
  [[1, 2, 5, 10, 20, 50, 1000], 'log'],
  [[0.125, 0.25, 0.5, 1], 'log'],
  [[32, 64, 128], 'linear'],
  [[1, 1000, 2000, 3000], 'linear'],
  [Array.from({ length: 64 }, (_, i) => i + 1), 'linear'],
  [[16, 1_000_000], 'linear'],
  [[0, 1, 2, 4, 8, 1024], 'linear'],
])('proportional growth over %j is straight on the %s axes chosen', (params, expected) => {
  for (const metric of [TIME, RATE]) {
    const points = pointsOf(params, (param) => 700 * param);
    const [scales] = scalesFor(points);
    expect(scales).toBe(expected);
    const { axis, placeOf } = paramAxis('N', params, scales === 'log');
    const up = metricAxis(points, metric, scales === 'log');
    for (const { title } of [axis, up]) expect(title.includes('log')).toBe(scales === 'log');
    const [x, y] = [axis, up].map((each) => scaleOf(each, 0, 1));
    const [first, ...rest] = points.map((p) => [x.pixelOf(placeOf(p.param)), y.pixelOf(p.value)]);
    const slopes = rest.map(([across, high]) => (high - first[1]) / (across - first[0]));
    for (const slope of slopes) expect(slope).toBeCloseTo(slopes[0]);
    expect(guideFor(points, metric)).toBeCloseTo(700);
  }
});

test('what has no logarithm is offered no such axis, and negative values no guide', () => {
  const signed = pointsOf([-8, 1, 64, 4096], () => 5);
  expect([scalesFor(signed), guideFor(signed, TIME)]).toEqual([['linear'], undefined]);
  expect(scalesFor(pointsOf([1, 64, 4096], (param) => param - 1))).toEqual(['linear', 'logX']);
  expect(
    guideFor(
      pointsOf([8], () => 5),
      TIME,
    ),
  ).toBeUndefined();
});

test('noise in a constant time stays flat on a logarithmic axis', () => {
  const { from, to } = metricAxis(
    pointsOf([1, 2], (param) => 1000 + param),
    TIME,
    true,
  );
  expect(to / from).toBeCloseTo(10);
});
