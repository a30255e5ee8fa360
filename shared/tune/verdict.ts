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
  const { best, device, results } = report;
  if (!best || !device) return [];
  if (device.simulator) return [SIMULATED_TIMES];
  const final = finalOf(report)?.medianNs;
  const brief = results.find(({ params }) => sameConfiguration(params, best.params))?.medianNs;
  if (final && brief && Math.max(final / brief, brief / final) >= AGREEMENT) {
    return [
      `The best took ${formatDuration(brief)} in its trial and ${formatDuration(final)} when measured at length. ` +
        'Times that vary so much rank the candidates poorly: tune a larger size, or on a quieter machine.',
    ];
  }
  const { ns } = driftOf(device);
  if (best.medianNs >= ns) return [];
  return [
    `On this device a time can move by ${formatDuration(ns)} from run to run, which is more than the best takes. ` +
      'The ranking may be chance: tune a larger size.',
  ];
}
