import type { Runtime } from '../../../worker/runtime';

/** A candidate is dropped after `runs` runs if even its quickest took `times` the best so far. */
const LOSERS = [
  { runs: 1, times: 2 },
  { runs: 3, times: 1.15 },
  { runs: 7, times: 0 },
];
/** Three runs do for a kernel so slow that they take this long. */
const LONG_NS = 1e9;
/** Short runs are the noisiest, and more of them cost next to nothing. */
const CHEAP = { ns: 1e6, runs: 15 };

/** Whether a candidate has been timed often enough. */
export function enoughRuns(timesNs: readonly number[], bestNs = Number.MAX_VALUE): boolean {
  const least = Math.min(...timesNs);
  const total = timesNs.reduce((sum, ns) => sum + ns, 0);
  if (total < CHEAP.ns && timesNs.length < CHEAP.runs) return false;
  if (timesNs.length >= 3 && least * 3 > LONG_NS) return true;
  return LOSERS.some(({ runs, times }) => timesNs.length >= runs && least >= times * bestNs);
}

/** Whether the first run settles it. A CPU's first run is slow, and so is any on the host's clock. */
export function isHopeless(
  firstNs: number,
  bestNs: number | undefined,
  { device, clock }: Runtime,
) {
  const steady = !device.types.includes('cpu') && clock === 'device';
  return steady && firstNs >= 2 * (bestNs ?? Infinity) + CHEAP.ns;
}
