import * as z from 'zod';
import { compareTimes, VERDICTS, type Drift, type Estimate } from '../statistics/verdict';
import type { Baseline, BaselineTime, DeviceNote } from './baseline';
import { workChange } from './work-change';

const timeChangeSchema = z.object({
  verdict: z.enum(VERDICTS),
  ratio: z.number(),
  interval: z.tuple([z.number(), z.number()]).readonly(),
  /** For all the launches of one sample. */
  beforeNs: z.number(),
  afterNs: z.number(),
});
export type TimeChange = z.infer<typeof timeChangeSchema>;

const turnsSchema = z.object({
  pairs: z.number(),
  /** The worst of the buffers. */
  outputs: z.enum(['identical', 'close', 'different']),
  /** How the buffers differ, and which could not be compared. A sentence each. */
  notes: z.array(z.string()).readonly(),
});
export type Turns = z.infer<typeof turnsSchema>;

export const comparisonSchema = z.object({
  /** Of the kernels that both have. */
  kernels: z.array(timeChangeSchema.extend({ name: z.string() })).readonly(),
  /** Absent where the two did not measure the same part of the job. */
  total: timeChangeSchema.optional(),
  /** What changed besides the code, a sentence each. */
  differences: z.array(z.string()).readonly(),
  /** The last of those says how the work differs. */
  otherWork: z.boolean(),
  /** Present if the two ran in turns. Otherwise they were measured apart, and only their times are known. */
  turns: turnsSchema.optional(),
});
export type Comparison = z.infer<typeof comparisonSchema>;
export type TimeChanges = Pick<Comparison, 'kernels' | 'total'>;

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

/** Gives the rows that have one of `verdicts` another in its place. */
export function overruled<Rows extends TimeChanges>(
  rows: Rows,
  verdicts: readonly TimeChange['verdict'][],
  verdict: TimeChange['verdict'],
): Rows {
  const judged = <Row extends TimeChange>(row: Row): Row =>
    verdicts.includes(row.verdict) ? { ...row, verdict } : row;
  return { ...rows, kernels: rows.kernels.map(judged), total: rows.total && judged(rows.total) };
}

/** Puts the times beside all else that differs between the two. */
export function comparisonOf(before: Baseline, after: Baseline, times: TimeChanges): Comparison {
  const { otherData, changes } = workChange(before, after);
  const unlike = otherData || whyUnlike(before, after);
  const work = changes.length ? [`The work differs: ${changes.join('; ')}.`] : [];
  return {
    ...(unlike ? overruled(times, VERDICTS, 'incomparable') : times),
    differences: [...differencesOf(before, after), ...work],
    otherWork: work.length > 0,
  };
}

export const compareWithBaseline = (before: Baseline, after: Baseline, drift: Drift): Comparison =>
  comparisonOf(before, after, compareKernels(before, after, drift));

/** What must be known before the times are read, a sentence each. The gravest comes first. */
export function noticesOf({ turns, differences, otherWork }: Comparison): string[] {
  const settings = [...differences];
  const work = otherWork ? [settings.pop()!] : [];
  const notes = turns?.notes ?? [];
  if (turns?.outputs !== 'different') return [...work, ...settings, ...notes];
  return ['The outputs differ.', ...work, ...notes, ...settings];
}

/** Why a verdict is no plain gain or loss, in two words. */
export function reservationOf({ turns, otherWork }: Comparison): string | undefined {
  if (turns?.outputs === 'different' && !otherWork) return 'other outputs';
  if (otherWork) return 'other work';
  return turns ? undefined : 'measured apart';
}

export const ALL_KERNELS = 'all kernels';

/** The kernels, then their total unless that says the same again. */
export function rowsOf({ kernels, total }: TimeChanges): Comparison['kernels'] {
  const repeats = kernels.length === 1 && kernels[0]!.ratio === total?.ratio;
  return total && !repeats ? [...kernels, { name: ALL_KERNELS, ...total }] : kernels;
}
