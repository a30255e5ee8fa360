import type { Baseline } from '../bench/baseline';
import { type Comparison, compareWithBaseline, overruled } from '../bench/comparison';
import { formatDuration } from '../format';
import { driftOf } from '../statistics/verdict';
import type { Entry, EntryKind, History } from './model';

export const KIND_TITLES: Record<EntryKind, string> = {
  run: 'Run',
  bench: 'Bench',
  sweep: 'Sweep',
  kept: 'Before restore',
};

/** The entry's time, or what it has in place of one. */
export function outcomeOf({ failure, measurement, kernelNs, sweep }: Entry): string {
  if (sweep) return `of ${sweep.param}`;
  if (failure) return 'failed';
  const ns = measurement?.total.medianNs ?? kernelNs;
  return ns === undefined ? '' : formatDuration(ns);
}

/** The baseline, else the one that it ran in turns with, else the last of its kind that went well. */
export function referenceOf({ entries, pinned }: History, entry: Entry): Entry | undefined {
  if (pinned === entry.id) return undefined;
  const earlier = entries.filter(({ id }) => id < entry.id);
  const alike = ({ kind, failure, device }: Entry) =>
    kind === entry.kind && !failure && device?.name === entry.device?.name;
  const withId = (wanted?: number) => entries.find(({ id }) => id === wanted);
  return withId(pinned) ?? withId(entry.against?.entry) ?? earlier.find(alike) ?? earlier[0];
}

/** A run is one sample, which is never enough for a verdict. */
function timesOf({ failure, measurement, kernelNs, device }: Entry): Baseline | undefined {
  if (failure) return undefined;
  if (measurement) return { ...measurement, device };
  if (kernelNs === undefined) return undefined;
  return { kernels: [], total: { medianNs: kernelNs, samples: 1 }, device };
}

type Code = Pick<Entry, 'digest' | 'overrides'>;

export const sameCode = (a: Code, b: Code): boolean =>
  a.digest === b.digest && a.overrides.join('\n') === b.overrides.join('\n');

/** Nothing where either has no time, or failed: a wrong result is not "faster". */
export function compareEntries(before: Entry, after: Entry): Comparison | undefined {
  if (after.against?.entry === before.id) return after.against.comparison;
  const [old, now] = [timesOf(before), timesOf(after)];
  if (!old || !now) return undefined;
  const types = [before, after].flatMap(({ device }) => device?.types ?? []);
  const comparison = compareWithBaseline(old, now, driftOf({ types }));
  const changed = comparison.differences.length > 0 || !sameCode(before, after);
  // The very same code can only have met another machine.
  return changed ? comparison : overruled(comparison, ['faster', 'slower'], 'unclear');
}
