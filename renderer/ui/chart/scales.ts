import { formatDuration } from '../../../shared/format';
import type { Axis } from './axis';

/** Values spread over a factor of `span` stay apart only on a logarithmic axis. */
export function logAxis(values: readonly number[], span: number): Axis | undefined {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (!(least > 0 && most / least >= span)) return undefined;
  const margin = (most / least) ** 0.06;
  return { from: least / margin, to: most * margin, log: true };
}

/** A linear axis starts at 0, so that noise does not look like a trend. */
export const fromZero = (values: readonly number[]): Axis => ({
  from: 0,
  to: Math.max(1, ...values) * 1.1,
});

/** Ticks with as many digits as they need: on a steady GPU, three would make them all alike. */
export function durationAxis(axis: Axis): Axis {
  function format(ns: number): string {
    const power = Math.max(0, Math.min(3, Math.floor(Math.log10(ns) / 3 + 1e-9)));
    const unit = formatDuration(1000 ** power).split(' ')[1];
    return ns ? `${Number((ns / 1000 ** power).toPrecision(9))} ${unit}` : '0';
  }
  return { ...axis, from: Math.max(0, axis.from), format };
}

export const timeAxis = (ns: readonly number[]): Axis =>
  durationAxis(logAxis(ns, 100) ?? fromZero(ns));
