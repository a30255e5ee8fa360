import type { DeviceDescription } from '../device/model';
import type { StoppingRule, StopReason } from './stopping';
import { ascending, median, quantile } from './summary';
import type { Change, Drift, Verdict } from './verdict';

/**
 * What two copies of one program may differ by, even in turns, through where their code and data
 * lie and the ticks of the timer. It is far under the drift between two separate measurements.
 */
const MARGINS = { gpu: { relative: 0.01, ns: 250 }, cpu: { relative: 0.025, ns: 1000 } };

export const marginOf = (device: Pick<DeviceDescription, 'types'>): Drift =>
  MARGINS[device.types.includes('cpu') ? 'cpu' : 'gpu'];

/** One look is wrong 0.3% of the time, so that all the looks of a series stay under 5% together. */
const Z = 3;
/** With fewer, even pairs that all agree could be chance. */
const LEAST_PAIRS = 10;
/** A series is looked at each time that it has grown by this much. */
const LOOK_GROWTH = 1.4;

/**
 * Compares timings in nanoseconds that were taken in pairs. The ratio is the median of the pairs'
 * ratios, and its interval comes from their ranks. If a coin chose who went first in each pair,
 * that holds under any load: of two equal programs, each is as likely as the other to lose a pair.
 */
export function comparePairs(
  before: readonly number[],
  after: readonly number[],
  margin: Drift,
): Change {
  // A coarse timer can give 0.
  const logs = ascending(after.map((ns, i) => Math.log(Math.max(ns, 1) / Math.max(before[i]!, 1))));
  const { length } = logs;
  const rank = Math.max(0, Math.floor((length - Z * Math.sqrt(length)) / 2));
  const [low, high] = [logs[rank]!, logs[length - 1 - rank]!];
  const slack = Math.log1p(margin.relative + margin.ns / Math.max(median(before), 1));

  function verdictOf(): Verdict {
    if (length < LEAST_PAIRS) return 'unclear';
    if (low > slack) return 'slower';
    if (high < -slack) return 'faster';
    // Twice the margin, or a change of just that size could never be decided.
    return low >= -2 * slack && high <= 2 * slack ? 'same' : 'unclear';
  }
  return {
    verdict: verdictOf(),
    ratio: Math.exp(quantile(logs, 0.5)),
    interval: [Math.exp(low), Math.exp(high)],
  };
}

/** There is a verdict, and of a change the size is known as well. */
function isDecided({ verdict, ratio, interval: [low, high] }: Change, margin: Drift): boolean {
  const enough = Math.max(2 * margin.relative, Math.abs(Math.log(ratio)) / 2);
  return verdict === 'same' || (verdict !== 'unclear' && Math.log(high / low) <= enough);
}

/** A growing series of pairs, which says when it is long enough. */
export class Pairs {
  readonly before: number[] = [];
  readonly after: number[] = [];
  private nextLook = 0;

  /** The rule's seconds are for each of the two. */
  constructor(
    private readonly margin: Drift,
    private readonly rule: Omit<StoppingRule, 'maxNoise'>,
  ) {}

  get change(): Change {
    return comparePairs(this.before, this.after, this.margin);
  }

  /** `seconds` have passed since sampling began. */
  add(before: number, after: number, seconds: number): StopReason | undefined {
    const { minSamples, maxSamples, minSeconds, maxSeconds } = this.rule;
    this.before.push(before);
    const count = this.after.push(after);
    if (count < minSamples) return undefined;
    if (seconds / 2 >= Math.min(minSeconds, maxSeconds) && count >= this.nextLook) {
      if (isDecided(this.change, this.margin)) return 'decided';
      this.nextLook = count * LOOK_GROWTH;
    }
    if (seconds / 2 >= maxSeconds) return 'time';
    return count >= maxSamples ? 'samples' : undefined;
  }
}
