import { WORK_KEYS, type KernelTiming, type Measurement } from '../../../shared/bench/model';
import type { ListedDevice } from '../../../shared/device/model';
import { formatCount } from '../../../shared/format';
import { problem, type Problem } from '../../../shared/problem';
import type { Work } from '../../../shared/profile/model';
import { countWork, type CountedStep } from '../../counting/count';
import { HARDWARE } from '../../counting/hardware';
import { isScaled, precisionOf, workOf } from '../../counting/work';
import { prepareJob, type Task } from '../../pipeline';
import { Stopped } from '../../supervisor/failures';
import { ratesOf } from '../../worker/sampling/timing';

/** People count a little differently, and a sample is not exact. */
const LEEWAY = 1.25;
/** A step with less of the job's work than this, such as a sum's last, is mostly overhead. */
const MINOR = 0.01;

type Key = (typeof WORK_KEYS)[number];

/** The least and the most that a job may fairly give. */
function rangeOf(work: Work, key: Key): [least: number, most: number] {
  if (key === 'bytes') return [work.distinctBytes, work.bytesRead + work.bytesWritten];
  const flops = work.fp32 + work.fp64;
  return [flops, flops + work.special + (flops ? 0 : work.integer)];
}

function disagreements(timing: KernelTiming, step: CountedStep, all: readonly Work[]): Problem[] {
  const work = workOf(step);
  return WORK_KEYS.flatMap((key) => {
    const [given = NaN, [least, most]] = [timing[key], rangeOf(work, key)];
    if (!(given < least / LEEWAY || given > most * LEEWAY)) return [];
    const largest = Math.max(...all.map((other) => rangeOf(other, key)[1]));
    if (Math.max(given, most) < MINOR * largest) return [];
    const counted =
      key === 'flops'
        ? `${formatCount(least)} were counted`
        : `it reads and writes ${formatCount(most)}${least < most ? `, of which ${formatCount(least)} are distinct` : ''}`;
    const message = `The job gives a launch of ${step.kernel} ${formatCount(Math.round(given))} ${key}, but ${counted}${isScaled(step) ? ', going by a sample' : ''}.`;
    const path = [...step.path, key];
    const fixes = [{ title: `Remove "${key}", and use the count`, job: [{ path }] }];
    const hints = ["The rates are those of the job's figure."];
    return problem('launch', message, { severity: 'warning', path, hints, fixes });
  });
}

/** Fills in what a row lacks, from the steps that it is the mean of. */
function completed<Row extends KernelTiming>(row: Row, steps: readonly CountedStep[]): Row {
  const launches = (step: CountedStep) => step.sample.launches[1];
  const all = steps.reduce((sum, step) => sum + launches(step), 0);
  if (!all) return row;
  const mean = (key: keyof Work) =>
    Math.round(steps.reduce((sum, step) => sum + workOf(step)[key] * launches(step), 0) / all);
  const [fp32, fp64] = [mean('fp32'), mean('fp64')];
  const precision = fp32 + fp64 ? { precision: precisionOf({ fp32, fp64 }) } : {};
  const counted = WORK_KEYS.filter((key) => row[key] === undefined);
  if (!counted.length) return { ...row, ...precision };
  const { bytes = mean('distinctBytes'), flops = fp32 + fp64 } = row;
  return {
    ...row,
    bytes,
    flops,
    ...ratesOf(row.medianNs, bytes || NaN, flops || NaN),
    ...precision,
    counted,
    ...(steps.some(isScaled) && { sampled: true }),
  };
}

/**
 * Gives the launches the bytes and flops that the job leaves out, and warns of its own where they are
 * far off. Where nothing can be counted, as without Clang, the measurement stays as it is.
 */
export async function withCounts(
  task: Task,
  device: ListedDevice,
  measurement: Measurement,
): Promise<Measurement> {
  const quiet = task.subtask();
  let steps: readonly CountedStep[];
  try {
    await task.engine.frontEnd.find();
    // In a role of its own, so that a failure does not cost the results.
    const prepared = await prepareJob(quiet, { role: 'count', device });
    const counts = await countWork(quiet, prepared, measurement, HARDWARE.nvidia);
    steps = counts.isWhole ? counts.steps : [];
  } catch (error) {
    if (error instanceof Stopped) throw error;
    return measurement;
  }
  const works = steps.map(workOf);
  const those = (key: 'name' | 'kernel', { name }: KernelTiming) =>
    steps.filter((step) => step[key] === name);
  for (const row of measurement.steps ?? measurement.kernels)
    task.problems.push(...those('name', row).flatMap((step) => disagreements(row, step, works)));
  return {
    ...measurement,
    kernels: measurement.kernels.map((row) => completed(row, those('kernel', row))),
    ...(measurement.steps && {
      steps: measurement.steps.map((row) => completed(row, those('name', row))),
    }),
  };
}
