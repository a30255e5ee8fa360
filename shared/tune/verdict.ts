import { SIMULATED_TIMES } from '../bench/text';
import { formatCount, formatDuration, plural } from '../format';
import type { Interval } from '../statistics/summary';
import { driftOf } from '../statistics/verdict';
import { formatConfiguration, sameConfiguration, type TuneReport, type Turns } from './model';

/** How the best configuration stands against the job as it is. */
export interface Gain {
  /** `own`: it is the job's own. `unclear`: its time is less, by what noise could explain. */
  readonly verdict: 'own' | 'faster' | 'unclear' | 'slower';
  /** The job's time over the best's. */
  readonly speedUp: number;
  /** Of the speed-up, once the two have been measured in turns. */
  readonly interval?: Interval;
}

/** A finalist's two measurements may be this far apart before the ranking is in doubt. */
const AGREEMENT = 2;

const finalOf = ({ best, finalists }: TuneReport) =>
  finalists.find(({ params }) => sameConfiguration(params, best?.params));

/** Nothing where no candidate is correct, or the job as it stands is not. */
export function gainOf(report: TuneReport): Gain | undefined {
  const { best, current, baselineNs, turns } = report;
  if (!best || baselineNs === undefined) return undefined;
  if (sameConfiguration(best.params, current)) return { verdict: 'own', speedUp: 1 };
  if (!turns || !sameConfiguration(best.params, turns.params)) {
    const speedUp = Math.max(1, baselineNs) / Math.max(1, best.medianNs);
    return { verdict: speedUp > 1 ? 'unclear' : 'slower', speedUp };
  }
  const { verdict, speedUp, interval } = turns;
  return {
    verdict: verdict === 'faster' ? verdict : gains(turns) ? 'unclear' : 'slower',
    speedUp,
    interval,
  };
}

/** Whether the candidate is faster, or may well be. */
export const gains = ({ verdict, speedUp }: Turns): boolean =>
  verdict === 'faster' || (verdict === 'unclear' && speedUp > 1);

const times = (ratio: number) =>
  ratio < 1000 ? ratio.toPrecision(3) : formatCount(Math.round(ratio));
const range = ([low, high]: Interval) => `(${times(low)} to ${times(high)})`;

export function gainText({ verdict, speedUp, interval }: Gain): string {
  const ratio = `${times(speedUp)}×`;
  const within = interval ? ` ${range(interval)}` : '';
  return {
    own: 'the job as it stands: nothing tried is better',
    faster: `${ratio} speed-up${within}`,
    unclear: `${ratio} the speed${within}, which may be noise`,
    slower: 'no faster than the job as it stands',
  }[verdict];
}

/** What the verdict rests on. */
export function turnsText({ turns }: TuneReport): string | undefined {
  if (!turns) return undefined;
  const { params, medianNs, baselineNs, pairs, speedUp, interval } = turns;
  return (
    `In ${plural(pairs, 'turn')} each, ${formatConfiguration(params)} took ${formatDuration(medianNs)} and the job ` +
    `${formatDuration(baselineNs)}: ${times(speedUp)}× the speed ${range(interval)}.`
  );
}

/** Why a search ended before it had tried the whole space. */
export function endingText({ ended, results, space }: TuneReport): string | undefined {
  if (!ended || (space?.exact && results.length >= space.valid)) return undefined;
  return {
    complete: undefined,
    trials: `It ended at its budget of ${plural(results.length, 'trial')}. A larger one goes on from here.`,
    seconds: 'It ended when its time was up. Tuning again goes on from here.',
    stopped: 'It was stopped. Tuning again goes on from here.',
    scarce:
      'It ended early: a long look found no other combination that meets the conditions, and the space is too large to list. ' +
      'There may be more. Try fewer values, or work one param out from the others.',
  }[ended];
}

/** Reasons to doubt a search's ranking. */
export function tuningCaveats(report: TuneReport): string[] {
  const { best, device, results } = report;
  if (!best || !device) return [];
  if (device.simulator) return [SIMULATED_TIMES];
  const final = finalOf(report)?.medianNs;
  const [own, won] = [report.current, best.params].map((wanted) =>
    results.find(({ params }) => sameConfiguration(params, wanted)),
  );
  if (own?.flops && won?.flops && won.flops < own.flops) {
    return [
      `The best does less work than the job as it stands: ${formatCount(won.flops)} operations, not ${formatCount(own.flops)}. A tuned param may change the size of the problem.`,
    ];
  }
  const brief = won?.medianNs;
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
