import { DEFAULT_RULE, Stopping, type StoppingRule } from '../../../shared/statistics/stopping';

export interface SamplingOptions extends Partial<StoppingRule> {
  /** At least one sample is thrown away, as a first launch may compile. 0 throws away no more. */
  readonly warmUpSeconds?: number;
}

/** Long enough for an idle GPU to raise its clock. */
const WARM_UP_SECONDS = 0.1;

const secondsSince = (ms: number) => (performance.now() - ms) / 1000;

/** Warms up, then calls `take` for one timing after another until the rule is met. */
export function sample(take: (warmingUp: boolean) => number, options: SamplingOptions = {}) {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const rule = { ...DEFAULT_RULE, warmUpSeconds: WARM_UP_SECONDS, ...Object.fromEntries(given) };

  let warmUps = 0;
  const warmingSince = performance.now();
  do {
    take(true);
    warmUps++;
  } while (secondsSince(warmingSince) < rule.warmUpSeconds);

  const values: number[] = [];
  const stopping = new Stopping(rule);
  const samplingSince = performance.now();
  for (;;) {
    values.push(take(false));
    const stoppedBy = stopping.add(values.at(-1)!, secondsSince(samplingSince));
    if (stoppedBy) return { values, warmUps, stoppedBy };
  }
}
