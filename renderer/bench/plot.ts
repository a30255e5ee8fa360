import type { KernelTiming, Timing } from '../../shared/bench/model';
import { formatRate } from '../../shared/format';
import { around, type Axis } from '../ui/chart/axis';
import { fromZero, logAxis, timeAxis } from '../ui/chart/scales';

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

/** Sizes are mostly powers of two, so that is where a logarithmic axis of them has its ticks. */
export function paramAxis(values: readonly number[]) {
  const log = !!logAxis(values, 16);
  const placeOf = (value: number) => (log ? Math.log2(value) : value);
  const places = values.map(placeOf);
  const axis: Axis = {
    ...around(Math.min(...places), Math.max(...places)),
    whole: log || values.every(Number.isInteger),
    format: log ? (power) => String(2 ** power) : undefined,
  };
  return { axis, placeOf };
}

export function metricAxis(readings: readonly Reading[], { unit }: Metric): Axis {
  const values = readings.flatMap(({ low, high }) => [low, high]);
  if (!unit) return timeAxis(values);
  return { ...fromZero(values), format: (value) => formatRate(value, unit) };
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
