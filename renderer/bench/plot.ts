import type { KernelTiming, Timing } from '../../shared/bench/model';
import { arePositive, logRange, suitsLogAxes } from '../../shared/bench/sweep-scale';
import { formatRate } from '../../shared/format';
import { around, type Axis } from '../ui/chart/axis';
import { durationAxis, fromZero } from '../ui/chart/scales';

/** A value and its confidence interval. */
export interface Reading {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

export interface Metric {
  readonly title: string;
  /** Of a rate. */
  readonly unit?: string;
  read(timing: KernelTiming): Reading | undefined;
}

const rate = (title: string, unit: string, key: 'bytesPerSecond' | 'flopsPerSecond'): Metric => ({
  title,
  unit,
  read({ [key]: value, medianNs, intervalNs: [least, most] }) {
    const at = (ns: number) => (value! * medianNs) / (ns || medianNs);
    return value === undefined ? undefined : { value, low: at(most), high: at(least) };
  },
});

const METRICS: readonly Metric[] = [
  {
    title: 'Time',
    read: ({ medianNs, intervalNs: [low, high] }) => ({ value: medianNs, low, high }),
  },
  rate('Bandwidth', 'B/s', 'bytesPerSecond'),
  rate('Compute', 'FLOP/s', 'flopsPerSecond'),
];

export const metricsFor = (timings: readonly KernelTiming[]): Metric[] =>
  METRICS.filter(({ read }) => timings.some(read));

/** A reading at one value of the param. */
export interface SweepPoint extends Reading {
  readonly param: number;
}

export const SCALES = { linear: 'Linear axes', log: 'Log axes', logX: 'Log x, linear y' } as const;
export type Scales = keyof typeof SCALES;

/** The pairs of axes that can show these points, the one that suits them first. */
export function scalesFor(points: readonly SweepPoint[]): Scales[] {
  const [params, values] = [points.map(({ param }) => param), points.map(({ value }) => value)];
  if (!arePositive(params) || new Set(params).size < 2) return ['linear'];
  if (!arePositive(values)) return ['linear', 'logX'];
  return suitsLogAxes(params, values) ? ['log', 'linear', 'logX'] : ['linear', 'log', 'logX'];
}

const titled = (title: string, log: boolean) => (log ? `${title} (log scale)` : title);

/** Where the values are powers of two, so are the ticks of a logarithmic axis. */
export function paramAxis(name: string, values: readonly number[], log: boolean) {
  const binary = log && values.every((value) => Number.isInteger(Math.log2(value)));
  const placeOf = (value: number) => (binary ? Math.log2(value) : value);
  const paramAt = (place: number) => (binary ? 2 ** place : place);
  const places = values.map(placeOf);
  const [least, most] = [Math.min(...places), Math.max(...places)];
  const margin = (most / least) ** 0.05;
  const axis: Axis = {
    ...(log && !binary ? { from: least / margin, to: most * margin, log } : around(least, most)),
    whole: binary || values.every(Number.isInteger),
    format: binary ? (power) => String(2 ** power) : undefined,
    title: titled(name, log),
  };
  return { axis, placeOf, paramAt };
}

export function metricAxis(
  readings: readonly Reading[],
  { title, unit }: Metric,
  log: boolean,
): Axis {
  const values = readings.flatMap(({ value, low, high }) => [value, low, high]);
  const ends = log ? { ...logRange(values.filter((value) => value > 0)), log } : fromZero(values);
  const axis = { ...ends, title: titled(title, log) };
  return unit ? { ...axis, format: (value) => formatRate(value, unit) } : durationAxis(axis);
}

/**
 * The factor of the guide for proportional growth, where that means something. It goes through
 * the point at which a kernel is likeliest to follow it: a time's last, when a launch's fixed cost
 * no longer shows, and a rate's first, before the device is full.
 */
export function guideFor(points: readonly SweepPoint[], { unit }: Metric): number | undefined {
  if (points.some(({ param }) => param < 0) || new Set(points.map(({ param }) => param)).size < 2)
    return undefined;
  const usable = points
    .filter(({ param, value }) => param > 0 && value > 0)
    .sort((a, b) => a.param - b.param);
  const anchor = usable.at(unit ? 0 : -1);
  return anchor && anchor.value / anchor.param;
}

/** The bars of a distribution, each with its share of the samples. */
export function binsOf({ histogram: { fromNs, toNs, counts }, samples }: Timing) {
  const width = (toNs - fromNs) / counts.length || 1;
  return counts.map((count, i) => ({
    fromNs: fromNs + i * width,
    toNs: fromNs + (i + 1) * width,
    share: count / samples,
  }));
}
