import { Moments } from './summary';

export const STOP_REASONS = {
  precise: 'the deviation fell under the target',
  settled: 'the noise had settled',
  decided: 'the verdict was clear',
  time: 'the time limit was reached',
  samples: 'the sample limit was reached',
} as const;
export type StopReason = keyof typeof STOP_REASONS;

export const DEFAULT_RULE = {
  /** Taken even past the time limit. */
  minSamples: 10,
  maxSamples: 100_000,
  /** A short burst sees only one state of the machine, however steady it looks. */
  minSeconds: 0.5,
  maxSeconds: 5,
  /** The relative standard deviation that is good enough. */
  maxNoise: 0.005,
};
export type StoppingRule = Readonly<typeof DEFAULT_RULE>;

/** The noise has settled when its last estimates themselves deviate this little. */
const SETTLED = { deviation: 0.05, least: 64, window: 512, every: 16 };

/** Says when a series of timings is long enough. */
export class Stopping {
  private readonly moments = new Moments();
  private readonly noises: number[] = [];

  constructor(private readonly rule: StoppingRule) {}

  /** `seconds` have passed since sampling began. */
  add(value: number, seconds: number): StopReason | undefined {
    const { moments, noises, rule } = this;
    moments.add(value);
    if (moments.count > 1) noises.push(moments.noise);
    if (moments.count < rule.minSamples) return undefined;
    if (seconds >= Math.min(rule.minSeconds, rule.maxSeconds)) {
      if (moments.noise < rule.maxNoise) return 'precise';
      if (this.settled()) return 'settled';
    }
    if (seconds >= rule.maxSeconds) return 'time';
    return moments.count >= rule.maxSamples ? 'samples' : undefined;
  }

  private settled(): boolean {
    const { length } = this.noises;
    if (length < SETTLED.least || length % SETTLED.every) return false;
    return new Moments(this.noises.slice(-SETTLED.window)).noise < SETTLED.deviation;
  }
}
