import { Pairs } from '../../../shared/statistics/paired';
import { DEFAULT_RULE, Stopping, type StoppingRule } from '../../../shared/statistics/stopping';
import type { Drift } from '../../../shared/statistics/verdict';
import { mix } from '../job/random';

export interface SamplingOptions extends Partial<StoppingRule> {
  /** At least one sample is thrown away, as a first launch may compile. 0 throws away no more. */
  readonly warmUpSeconds?: number;
}

/** Gives one timing. */
type Take = (warmingUp: boolean) => number;

/** Long enough for an idle GPU to raise its clock. */
const WARM_UP_SECONDS = 0.1;

const secondsSince = (ms: number) => (performance.now() - ms) / 1000;

function ruleFrom(options: SamplingOptions): Required<SamplingOptions> {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return { ...DEFAULT_RULE, warmUpSeconds: WARM_UP_SECONDS, ...Object.fromEntries(given) };
}

/** Gives how many rounds it took. */
function warmUp(takes: readonly Take[], seconds: number): number {
  let rounds = 0;
  const since = performance.now();
  do {
    for (const take of takes) take(true);
    rounds++;
  } while (secondsSince(since) < seconds);
  return rounds;
}

/** Warms up, then calls `take` for one timing after another until the rule is met. */
export function sample(take: Take, options: SamplingOptions = {}) {
  const rule = ruleFrom(options);
  const warmUps = warmUp([take], rule.warmUpSeconds);
  const values: number[] = [];
  const stopping = new Stopping(rule);
  const since = performance.now();
  for (;;) {
    values.push(take(false));
    const stoppedBy = stopping.add(values.at(-1)!, secondsSince(since));
    if (stoppedBy) return { values, warmUps, stoppedBy };
  }
}

/**
 * Times two programs in turns, so that whatever else the machine does falls on both, until it is
 * known how `after` compares with `before`. Either may have had the last turn.
 */
export function sampleInTurns(
  take: Readonly<Record<'before' | 'after', Take>>,
  margin: Drift,
  options: SamplingOptions = {},
) {
  const rule = ruleFrom(options);
  const warmUps = warmUp([take.before, take.after], rule.warmUpSeconds);
  const pairs = new Pairs(margin, rule);
  const since = performance.now();
  for (let round = 1; ; round++) {
    // A fixed order would favour one side, and an alternating one could fall in step with a load.
    const first = mix(round) & 1 ? take.after(false) : undefined;
    const stoppedBy = pairs.add(
      take.before(false),
      first ?? take.after(false),
      secondsSince(since),
    );
    if (!stoppedBy) continue;
    const { before, after, change } = pairs;
    return { before, after, change, warmUps, stoppedBy };
  }
}
