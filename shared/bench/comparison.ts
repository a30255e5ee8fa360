import { type Change, compareTimes, type Drift, type Estimate } from '../statistics/verdict';
import type { Baseline, BaselineTime, DeviceNote } from './baseline';
import { workChange } from './work-change';

export interface TimeChange extends Change {
  /** For all the launches of one sample. */
  readonly beforeNs: number;
  readonly afterNs: number;
}

export interface Comparison {
  /** Of the kernels that both have. */
  readonly kernels: readonly (TimeChange & { readonly name: string })[];
  /** Absent where the two did not measure the same part of the job. */
  readonly total?: TimeChange;
  /** What changed besides the code, a sentence each. */
  readonly differences: readonly string[];
  /** The last of those says how the work differs. */
  readonly otherWork: boolean;
}

/** A median with no interval around it was written by hand, and is taken to be exact. */
function estimateOf(time: BaselineTime, launches: number): Estimate {
  const { medianNs, samples = Infinity, minNs, intervalNs = [NaN, NaN] } = time;
  const median = medianNs * launches;
  if (!(intervalNs[0] <= medianNs && medianNs <= intervalNs[1]))
    return { samples, median, interval: [median, median] };
  const interval = [intervalNs[0] * launches, intervalNs[1] * launches] as const;
  return { samples, median, min: minNs && minNs * launches, interval };
}

/** By the sample and not by the launch, or fusing two launches into one would look like a loss. */
function changeOf(before: BaselineTime, after: BaselineTime, drift: Drift): TimeChange {
  const launches = after.launches ?? 1;
  const [old, now] = [estimateOf(before, before.launches ?? launches), estimateOf(after, launches)];
  return { ...compareTimes(old, now, drift), beforeNs: old.median, afterNs: now.median };
}

export const deviceLabel = ({ name, platform }: DeviceNote): string => `${name} (${platform})`;

function differencesOf(before: Baseline, after: Baseline): string[] {
  const namesOf = ({ kernels }: Baseline) => kernels.map(({ name }) => name).sort();
  const settingsOf = (side: Baseline) =>
    new Map<string, unknown>([
      ['The device', side.device && deviceLabel(side.device)],
      ['The driver', side.device?.driverVersion],
      ['The cache', side.cache],
      ['The list of kernels', namesOf(side).join(', ') || undefined],
      ...Object.entries(side.params ?? {}),
    ]);
  const old = settingsOf(before);
  return [...settingsOf(after)].flatMap(([what, now]) => {
    const was = old.get(what);
    return (was ?? now) === (now ?? was) ? [] : `${what} was ${was}, and is ${now}.`;
  });
}

/** Why two measurements were not taken alike, if they were not. */
export function whyUnlike(before: Baseline, after: Baseline): string | undefined {
  const [was, is] = [before, after].map(({ device }) => device && deviceLabel(device));
  if (was && is && was !== is) return `The baseline was measured on ${was}, not on ${is}.`;
  if (before.cache && after.cache && before.cache !== after.cache)
    return `The baseline was measured with a ${before.cache} cache, not a ${after.cache} one.`;
  return undefined;
}

/** The times alone, whatever else differs. */
export function compareKernels(before: Baseline, after: Baseline, drift: Drift) {
  const kernels = after.kernels.flatMap((kernel) => {
    const old = before.kernels.find(({ name }) => name === kernel.name);
    return old ? { name: kernel.name, ...changeOf(old, kernel, drift) } : [];
  });
  const total =
    before.total && after.total && before.only === after.only
      ? changeOf(before.total, after.total, drift)
      : undefined;
  return { kernels, total };
}

export function compareWithBaseline(before: Baseline, after: Baseline, drift: Drift): Comparison {
  const { kernels, total } = compareKernels(before, after, drift);
  const { otherData, changes } = workChange(before, after);
  const unlike = otherData || whyUnlike(before, after);
  const judged = <Row extends TimeChange>(row: Row): Row =>
    unlike ? { ...row, verdict: 'incomparable' } : row;
  const work = changes.length ? [`The work differs: ${changes.join('; ')}.`] : [];
  return {
    kernels: kernels.map(judged),
    total: total && judged(total),
    differences: [...differencesOf(before, after), ...work],
    otherWork: work.length > 0,
  };
}

export const ALL_KERNELS = 'all kernels';

/** The kernels, then their total unless that says the same again. */
export function rowsOf({
  kernels,
  total,
}: Pick<Comparison, 'kernels' | 'total'>): Comparison['kernels'] {
  const repeats = kernels.length === 1 && kernels[0]!.ratio === total?.ratio;
  return total && !repeats ? [...kernels, { name: ALL_KERNELS, ...total }] : kernels;
}
