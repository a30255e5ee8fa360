import { deviceLabel } from '../shared/compare/wording';
import { formatCount, formatDuration, plural } from '../shared/format';
import { formatClock } from '../shared/tune/budget';
import { spreadText } from '../shared/tune/devices';
import {
  formatConfiguration,
  OUTCOMES,
  type Outcome,
  type TuneProgress,
  type TuneReport,
} from '../shared/tune/model';
import { gainOf, gainText, tuningCaveats } from '../shared/tune/verdict';
import { paint, plain, sections, table } from './terminal';

const SHOWN = 10;

function spaceText({ space, results, resumed, device, devices = [] }: TuneReport): string {
  const { valid, exact, localSizes } = space!;
  const whole = `${exact ? '' : 'about '}${plural(valid, localSizes ? 'local size' : 'configuration')}`;
  const earlier = resumed ? `, ${formatCount(resumed)} of them in an earlier search` : '';
  const name = devices.length > 1 ? device!.name : deviceLabel(device!);
  return `${plain(name)}: tried ${formatCount(results.length)} of ${whole}${earlier}`;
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

/** The finalists with their long measurement, then the next fastest. */
function ranking({ space, results, finalists }: TuneReport): string | undefined {
  const final = new Set(finalists.map(({ params }) => formatConfiguration(params)));
  const others = results
    .filter(({ outcome, params }) => outcome === 'ok' && !final.has(formatConfiguration(params)))
    .sort((a, b) => a.medianNs! - b.medianNs!);
  const names = space!.axes.map(({ name }) => name);
  const rows = [
    ...finalists.map(({ params, medianNs, samples, lowNs, highNs }) => ({
      params,
      medianNs,
      runs: samples,
      interval: `${formatDuration(lowNs)} to ${formatDuration(highNs)}`,
    })),
    ...others.map(({ params, medianNs, timesNs }) => ({
      params,
      medianNs: medianNs!,
      runs: timesNs?.length ?? 0,
      interval: '',
    })),
  ]
    .slice(0, SHOWN)
    .map(({ params, medianNs, runs, interval }) => [
      ...names.map((name) => String(params[name])),
      formatDuration(medianNs),
      formatCount(runs),
      interval,
    ]);
  if (!rows.length) return undefined;
  return table(
    [...names, 'Median', 'Runs', '95% interval'],
    `${'r'.repeat(names.length + 2)}l`,
    rows,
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
    gain && gain.verdict !== 'own' ? ` (the job took ${formatDuration(baselineNs!)})` : '';
  const lead =
    gain?.verdict === 'slower' ? paint('yellow', 'Best tried:') : paint('green', 'Best:');
  return [
    `${lead} ${formatConfiguration(best.params)}`,
    `  ${formatDuration(best.medianNs)}${gain ? `, ${gainText(gain)}` : ''}${own}`,
    ...tuningCaveats(report),
  ].join('\n');
}

export const tuneText = (report: TuneReport): string =>
  report.results.length
    ? sections(
        spaceText(report),
        shares(report),
        ranking(report),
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
