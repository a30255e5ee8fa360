import {
  DEFAULT_RULE,
  Stopping,
  type StoppingRule,
  type StopReason,
} from '../../../shared/statistics/stopping';

export interface SamplingOptions extends Partial<StoppingRule> {
  /** At least one sample is thrown away, as a first launch may compile. 0 throws away no more. */
  readonly warmUpSeconds?: number;
}

export interface Series {
  /** In the order taken. */
  readonly values: number[];
  readonly warmUps: number;
  readonly stoppedBy: StopReason;
}

/** Long enough for an idle GPU to raise its clock. */
const WARM_UP_SECONDS = 0.1;

/** Warms up, then calls `take` until the rule is met. `take` gives one timing. */
export function sample(
  take: (warmingUp: boolean) => number,
  options: SamplingOptions = {},
): Series {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const rule = { ...DEFAULT_RULE, warmUpSeconds: WARM_UP_SECONDS, ...Object.fromEntries(given) };
  const stopwatch =
    (start = performance.now()) =>
    () =>
      (performance.now() - start) / 1000;

  let warmUps = 0;
  const warming = stopwatch();
  do {
    take(true);
    warmUps++;
  } while (warming() < rule.warmUpSeconds);

  const values: number[] = [];
  const stopping = new Stopping(rule);
  const sampling = stopwatch();
  for (;;) {
    values.push(take(false));
    const stoppedBy = stopping.add(values.at(-1)!, sampling());
    if (stoppedBy) return { values, warmUps, stoppedBy };
  }
}
