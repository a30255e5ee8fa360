import { SIMULATED_TIMES } from '../bench/text';
import { formatDuration } from '../format';
import { compareTimes, driftOf } from '../statistics/verdict';
import { sameConfiguration, type TuneReport } from './model';

/** How the best configuration stands against the job as it is. */
export interface Gain {
  /** `own`: it is the job's own. `unclear`: its time is less, by what noise could explain. */
  readonly verdict: 'own' | 'faster' | 'unclear' | 'slower';
  /** The job's time over the best's. */
  readonly speedUp: number;
}

/** A finalist's two measurements may be this far apart before the ranking is in doubt. */
const AGREEMENT = 2;

const finalOf = ({ best, finalists }: TuneReport) =>
  finalists.find(({ params }) => sameConfiguration(params, best?.params));

/** Nothing where no candidate is correct, or the job as it stands is not. */
export function gainOf(report: TuneReport): Gain | undefined {
  const { best, current, baselineNs, baselineIntervalNs, device } = report;
  if (!best || baselineNs === undefined) return undefined;
  if (sameConfiguration(best.params, current)) return { verdict: 'own', speedUp: 1 };
  const speedUp = Math.max(1, baselineNs) / Math.max(1, best.medianNs);
  if (speedUp <= 1) return { verdict: 'slower', speedUp };
  const final = finalOf(report);
  if (!final || !device) return { verdict: 'unclear', speedUp };
  const { verdict } = compareTimes(
    {
      median: baselineNs,
      interval: baselineIntervalNs ?? [baselineNs, baselineNs],
      samples: Infinity,
    },
    { median: final.medianNs, interval: [final.lowNs, final.highNs], samples: final.samples },
    driftOf(device),
  );
  return { verdict: verdict === 'faster' ? verdict : 'unclear', speedUp };
}

export function gainText({ verdict, speedUp }: Gain): string {
  const times = `${speedUp.toPrecision(3)}×`;
  return {
    own: 'the job as it stands',
    faster: `${times} speed-up`,
    unclear: `${times} the speed, which may be noise`,
    slower: 'no faster than the job as it stands',
  }[verdict];
}

/** Reasons to doubt a search's ranking. */
export function tuningCaveats(report: TuneReport): string[] {
  if (report.device?.simulator) return report.best ? [SIMULATED_TIMES] : [];
  const final = finalOf(report)?.medianNs;
  const trial = report.results.find(({ params }) => sameConfiguration(params, report.best?.params));
  const brief = trial?.medianNs;
  if (!final || !brief || Math.max(final / brief, brief / final) < AGREEMENT) return [];
  return [
    `The best took ${formatDuration(brief)} in its trial and ${formatDuration(final)} when measured at length. ` +
      'Times that vary so much rank the candidates poorly: tune a larger size, or on a quieter machine.',
  ];
}
