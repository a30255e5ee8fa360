import type { DeviceDescription } from '../device/model';
import type { Interval, Summary } from './summary';

/** `incomparable` is for times of other data or for other results, or taken in another way. */
export const VERDICTS = ['faster', 'slower', 'same', 'unclear', 'incomparable'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** How far two runs of the very same kernel may differ, though each is steady in itself. */
export interface Drift {
  readonly relative: number;
  readonly ns: number;
}

/** A CPU shares its cores, caches and clock with everything else on the machine. */
const DRIFTS = { gpu: { relative: 0.02, ns: 500 }, cpu: { relative: 0.1, ns: 5000 } };

export const driftOf = (device: Pick<DeviceDescription, 'types'>): Drift =>
  DRIFTS[device.types.includes('cpu') ? 'cpu' : 'gpu'];

/** A figure that was set, not measured, has no `min`. */
export type Estimate = Pick<Summary, 'samples' | 'median' | 'interval'> & { readonly min?: number };

export interface Change {
  readonly verdict: Verdict;
  /** The new time over the old. */
  readonly ratio: number;
  /** The least and the most that the samples allow the ratio to be. */
  readonly interval: Interval;
}

/** Fewer give no interval worth the name. */
const LEAST_SAMPLES = 6;

function verdictOf(before: Estimate, after: Estimate, drift: Drift): Verdict {
  if (Math.min(before.samples, after.samples) < LEAST_SAMPLES) return 'unclear';
  const exceeds = (a: number, b: number) => a > b * (1 + drift.relative) + drift.ns;
  // Other work only ever adds time, so a real change moves the best sample too.
  const slower = (a: Estimate, b: Estimate) =>
    exceeds(a.interval[0], b.interval[1]) && (!a.min || !b.min || exceeds(a.min, b.min));
  const mayBeSlower = (a: Estimate, b: Estimate) => exceeds(a.interval[1], b.interval[0]);
  if (slower(after, before)) return 'slower';
  if (slower(before, after)) return 'faster';
  return mayBeSlower(after, before) || mayBeSlower(before, after) ? 'unclear' : 'same';
}

/** Compares two timings in nanoseconds. */
export function compareTimes(before: Estimate, after: Estimate, drift: Drift): Change {
  // A coarse timer can give 0.
  const over = (a: number, b: number) => Math.max(a, 1) / Math.max(b, 1);
  return {
    verdict: verdictOf(before, after, drift),
    ratio: over(after.median, before.median),
    interval: [
      over(after.interval[0], before.interval[1]),
      over(after.interval[1], before.interval[0]),
    ],
  };
}
