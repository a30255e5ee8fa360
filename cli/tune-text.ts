import { deviceLabel } from '../shared/compare/wording';
import { formatCount, formatDuration, plural } from '../shared/format';
import { formatClock } from '../shared/tune/budget';
import { spreadText } from '../shared/tune/devices';
import {
  formatConfiguration,
  OUTCOMES,
  sameConfiguration,
  type Outcome,
  type Trial,
  type TuneProgress,
  type TuneReport,
} from '../shared/tune/model';
import { FIGURES, compileFilter, figuresIn, figureText, rowsOf } from '../shared/tune/rows';
import { endingText, gainOf, gainText, tuningCaveats, turnsText } from '../shared/tune/verdict';
import { paint, plain, sections, table } from './terminal';

const SHOWN = 10;

function spaceText(report: TuneReport): string {
  const { space, results, resumed, device, devices = [] } = report;
  const { valid, exact, localSizes } = space!;
  const whole = `${exact ? '' : 'about '}${plural(valid, localSizes ? 'local size' : 'configuration')}`;
  const earlier = resumed ? `, ${formatCount(resumed)} of them in an earlier search` : '';
  const name = devices.length > 1 ? device!.name : deviceLabel(device!);
  const twins = results.filter(({ sameAs }) => sameAs).length;
  return [
    `${plain(name)}: tried ${formatCount(results.length)} of ${whole}${earlier}`,
    twins &&
      `${formatCount(twins)} came to the same program as another, and ${twins > 1 ? 'were' : 'was'} not measured again.`,
    endingText(report),
  ]
    .filter(Boolean)
    .join('\n');
}

function shares({ devices = [] }: TuneReport): string | undefined {
  if (devices.length < 2) return undefined;
  const rows = devices.map((share) => [
    deviceLabel(share),
    formatCount(share.trials),
    [share.finalists && 'measured the finalists', share.problem && 'left the search']
      .filter(Boolean)
      .join(', '),
  ]);
  return table(['Device', 'Trials', ''], 'lrl', rows);
}

/** The finalists with their long measurement, then the next fastest, each program once. */
function ranking(report: TuneReport, filter = ''): string | undefined {
  const { space, results, finalists } = report;
  const names = space!.axes.map(({ name }) => name);
  const untried = finalists.filter(
    ({ params }) => !results.some((t) => sameConfiguration(t.params, params)),
  );
  // The job as it stands is a finalist without a trial if it is not in the space.
  const own = untried.map(({ params }): Trial => ({ number: 0, params, outcome: 'ok', atMs: 0 }));
  const passed = rowsOf({ ...report, results: [...results, ...own] })
    .filter(compileFilter(filter, names))
    .filter(({ outcome }) => filter || outcome === 'ok');
  const numbers = new Set(passed.map(({ number }) => number));
  const rows = passed
    .filter(({ sameAs, best }) => filter || best || !numbers.has(sameAs!))
    .sort(
      (a, b) =>
        +!a.intervalNs - +!b.intervalNs || (a.medianNs ?? Infinity) - (b.medianNs ?? Infinity) || 0,
    )
    .slice(0, filter ? undefined : SHOWN);
  if (!rows.length) return filter && 'No trial meets the filter.';
  const figures = figuresIn(rows);
  return table(
    [
      '#',
      ...names,
      'Median',
      ...figures.map((name) => FIGURES[name].title),
      'Runs',
      '95% interval',
    ],
    `${'r'.repeat(names.length + figures.length + 3)}l`,
    rows.map((row) => [
      row.number ? String(row.number) : '',
      ...names.map((name) => String(row.params[name])),
      row.medianNs === undefined ? OUTCOMES[row.outcome] : formatDuration(row.medianNs),
      ...figures.map((name) => figureText(name, row)),
      row.sameAs ? `as #${row.sameAs}` : formatCount(row.runs),
      row.intervalNs?.map(formatDuration).join(' to ') ?? '',
    ]),
  );
}

/** How many failed in each way, with the first as an example. */
const failures = ({ results }: TuneReport): string =>
  (Object.keys(OUTCOMES) as Outcome[])
    .flatMap((outcome) => {
      const failed = results.filter((trial) => trial.outcome === outcome && trial.problem);
      if (!failed.length) return [];
      const { params, problem } = failed[0]!;
      const lead = paint('yellow', `${OUTCOMES[outcome]}: ${formatCount(failed.length)}`);
      return [`${lead}, such as ${formatConfiguration(params)}\n  ${plain(problem!.message)}`];
    })
    .join('\n');

function verdict(report: TuneReport): string | undefined {
  const { best, baselineNs } = report;
  if (!best) return undefined;
  const gain = gainOf(report);
  const own =
    gain && gain.verdict !== 'own' && !report.turns
      ? ` (the job took ${formatDuration(baselineNs!)})`
      : '';
  const lead =
    gain?.verdict === 'slower' ? paint('yellow', 'Best tried:') : paint('green', 'Best:');
  return [
    `${lead} ${formatConfiguration(best.params)}`,
    `  ${formatDuration(best.medianNs)}${gain ? `, ${gainText(gain)}` : ''}${own}`,
    ...(report.turns ? [`  ${turnsText(report)}`] : []),
    ...tuningCaveats(report),
  ].join('\n');
}

export const tuneText = (report: TuneReport, filter?: string): string =>
  report.results.length
    ? sections(
        spaceText(report),
        shares(report),
        ranking(report, filter),
        failures(report),
        verdict(report),
      )
    : '';

/** `37 of 200 tried · 1:05 left · best 2.71 ms at BM=64` */
export function progressText(progress: TuneProgress): string {
  const { phase, done, total, remainingMs, best, device, devices } = progress;
  if (phase === 'preparing') return 'Preparing';
  return [
    device && plain(device.name),
    phase === 'finalists'
      ? 'Measuring the finalists'
      : `${formatCount(done)}${total ? ` of ${formatCount(total)}` : ''} tried`,
    phase === 'searching' && spreadText(devices),
    remainingMs && `${formatClock(remainingMs)} left`,
    best && `best ${formatDuration(best.medianNs)} at ${formatConfiguration(best.params)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}
