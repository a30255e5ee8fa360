import { LIMITS } from '../../../shared/limits';
import {
  DEFAULT_TRIALS,
  type SpaceSummary,
  type TuneProgress,
  type TuneRequest,
} from '../../../shared/tune/model';

/** The pace is that of this many of the last trials: the first ones wait for workers to start. */
const PACE_TRIALS = 50;

/** When a search must end, and how far off that is. */
export class Budget {
  readonly trials: number;
  private began = performance.now();
  private readonly ms: number;
  private readonly ends = [0];

  constructor({ trials, seconds, strategy }: TuneRequest, { valid, exact }: SpaceSummary) {
    const unbounded = seconds !== undefined || strategy === 'exhaustive';
    this.trials = Math.min(
      trials ?? (unbounded ? LIMITS.trials : DEFAULT_TRIALS),
      exact ? valid : Infinity,
    );
    this.ms = (seconds ?? Infinity) * 1000;
  }

  /** The wait for a device, which may be in a queue, is no part of the search. */
  begin(): void {
    this.began = performance.now();
  }

  get elapsedMs(): number {
    return performance.now() - this.began;
  }

  get overdue(): boolean {
    return this.elapsedMs >= this.ms;
  }

  trialEnded(): void {
    if (this.ends.push(this.elapsedMs) > PACE_TRIALS) this.ends.shift();
  }

  outlook(done: number): Pick<TuneProgress, 'total' | 'remainingMs'> {
    const { ends } = this;
    const left = Math.max(0, this.trials - done);
    const time = Math.max(0, this.ms - this.elapsedMs);
    if (ends.length < 2) return time < Infinity ? { remainingMs: time } : { total: done + left };
    const pace = (ends.at(-1)! - ends[0]!) / (ends.length - 1);
    return {
      total: done + Math.min(left, Math.ceil(time / pace)),
      remainingMs: Math.min(time, left * pace),
    };
  }
}
