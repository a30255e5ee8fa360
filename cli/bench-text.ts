import { describeTurns } from '../shared/bench/against';
import { type Comparison, noticesOf, reservationOf, rowsOf } from '../shared/bench/comparison';
import type { BenchReport, Measurement, Sweep, Timing } from '../shared/bench/model';
import {
  caveatsOf,
  describeMethod,
  figuresFor,
  formatChange,
  formatSpan,
  timingsOf,
} from '../shared/bench/text';
import { logRange, suitsLogAxes } from '../shared/bench/sweep-scale';
import { formatDuration } from '../shared/format';
import { headline } from './run-text';
import { plain, sections, table } from './terminal';

const BARS = ' ▁▂▃▄▅▆▇█';
const SWEEP_BAR_COLUMNS = 20;

function distributionText({ histogram: { counts, fromNs, toNs, above } }: Timing): string {
  const most = Math.max(...counts);
  const bars = counts.map((count) => BARS[Math.ceil((count / most) * (BARS.length - 1))]).join('');
  return `${bars}  ${formatSpan([fromNs, toNs])}${above ? `, and ${above} above` : ''}`;
}

function measurementText(measurement: Measurement): string {
  const timings = timingsOf(measurement);
  const figures = figuresFor(timings);
  const rows = timings.map((timing) => [timing.name, ...figures.map(({ text }) => text(timing))]);
  const titles = ['Kernel', ...figures.map(({ title }) => title)];
  return sections(
    table(titles, 'l'.padEnd(titles.length, 'r'), rows),
    `${distributionText(measurement.total)}\n${describeMethod(measurement)}`,
  );
}

function sweepText({ param, points }: Sweep): string {
  const all = points.flatMap(({ value, measurement }) =>
    (measurement ? timingsOf(measurement) : [undefined]).map((timing) => ({
      value,
      timing,
      wrong: measurement?.result === 'wrong',
    })),
  );
  const timings = all.flatMap(({ timing }) => timing ?? []);
  const figures = figuresFor(timings);
  const medians = timings.map(({ medianNs }) => medianNs);
  const slowest = Math.max(1, ...medians);
  // Rows are evenly spaced, so values that go up by a factor make a logarithmic axis.
  const log =
    medians.length > 0 &&
    suitsLogAxes(
      points.map(({ value }) => value),
      medians,
    );
  const { from } = logRange(medians);
  const shareOf = (ns: number) =>
    log ? Math.log(ns / from) / Math.log(slowest / from) : ns / slowest;
  const rows = all.map(({ value, timing, wrong }) => {
    const bar = '█'.repeat(Math.ceil((timing ? shareOf(timing.medianNs) : 0) * SWEEP_BAR_COLUMNS));
    const cells = figures.map(({ text }) => (timing ? text(timing) : ''));
    return [String(value), timing?.name ?? 'failed', ...cells, wrong ? 'wrong result' : bar];
  });
  const titles = [
    plain(param),
    'Kernel',
    ...figures.map(({ title }) => title),
    log ? 'Log scale' : '',
  ];
  return table(titles, `rl${'r'.repeat(figures.length)}l`, rows);
}

/** A change of outputs or of work comes before any time. */
export function leadText(comparison: Comparison, against: string): string | undefined {
  if (!comparison.otherWork && comparison.turns?.outputs !== 'different') return undefined;
  return plain(`Against ${against}: ${noticesOf(comparison).join('\n')}`);
}

/** Leaves out what `leadText` says. */
export function comparisonText(comparison: Comparison, against: string): string {
  const led = leadText(comparison, against);
  const reservation = led ? `, ${reservationOf(comparison)}` : '';
  const rows = rowsOf(comparison).map((row) => [
    row.name,
    formatDuration(row.beforeNs),
    formatDuration(row.afterNs),
    formatChange(row),
    row.verdict + reservation,
  ]);
  const titles = [`Against ${plain(against)}`, 'Before', 'After', 'Change', 'Verdict'];
  const notices = led ? [] : noticesOf(comparison).map(plain);
  return [table(titles, 'lrrrl', rows), ...notices, describeTurns(comparison)].join('\n');
}

export function benchText(report: BenchReport, lead?: string): string {
  const { measurement, sweep, device, printf } = report;
  const sample = measurement ?? sweep?.points.find((point) => point.measurement)?.measurement;
  return sections(
    headline(report),
    lead,
    plain(printf).trimEnd(),
    measurement && measurementText(measurement),
    !!sweep?.points.length && sweepText(sweep),
    sample && caveatsOf(sample, device?.simulator).join('\n'),
  );
}
