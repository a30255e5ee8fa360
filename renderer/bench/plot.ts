import type { KernelTiming, Timing } from '../../shared/bench/model';
import { formatDuration, formatRate } from '../../shared/format';
import { around, type Axis } from '../ui/chart/axis';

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

/** Values spread over a factor of `span` stay apart only on a logarithmic axis. */
function logAxis(values: readonly number[], span: number): Axis | undefined {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (!(least > 0 && most / least >= span)) return undefined;
  const margin = (most / least) ** 0.06;
  return { from: least / margin, to: most * margin, log: true };
}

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

/** A linear axis starts at 0, so that noise does not look like a trend. */
export function metricAxis(readings: readonly Reading[], { unit }: Metric): Axis {
  const fromZero = { from: 0, to: Math.max(1, ...readings.map(({ high }) => high)) * 1.1 };
  if (unit) return { ...fromZero, format: (value) => formatRate(value, unit) };
  return durationAxis(
    logAxis(
      readings.flatMap(({ low, high }) => [low, high]),
      100,
    ) ?? fromZero,
  );
}

/** Ticks with as many digits as they need: on a steady GPU, three would make them all alike. */
export function durationAxis(axis: Axis): Axis {
  function format(ns: number): string {
    const power = Math.max(0, Math.min(3, Math.floor(Math.log10(ns) / 3 + 1e-9)));
    const unit = formatDuration(1000 ** power).split(' ')[1];
    return ns ? `${Number((ns / 1000 ** power).toPrecision(9))} ${unit}` : '0';
  }
  return { ...axis, from: Math.max(0, axis.from), format };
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
