import type { ListedDevice } from '../../shared/device/model';
import { valueAt } from '../../shared/job/json';
import { kernelPaths } from '../../shared/job/launches';
import type { Job } from '../../shared/job/schema';
import { programOf, unqualified, type KernelInfo } from '../../shared/kernel';
import { asWarning, distinctProblems, ProblemError, type Problem } from '../../shared/problem';
import { explainErrors, type Reread } from '../lints/explain';
import { withWarnings } from '../lints/warn';
import { moved, placedUnitsOf, under, unitWith, type PlacedUnit } from '../source/programs';
import { frontEndRequest } from './analyse';
import type { LoadedJob } from './load';
import type { Task } from './task';

export interface LintOptions {
  /** Also finds what is wrong with code that builds, and says so if Clang can't be had. */
  readonly warnings?: boolean;
  readonly background?: boolean;
}

/** The job as one of its programs sees it: only its own kernels have plain names. */
function seenFrom(name: string | undefined, job: Job, kernels: readonly KernelInfo[]) {
  if (!name) return { job, kernels };
  const rename = (kernel: string) =>
    programOf(kernel) === name ? unqualified(kernel) : `other.${kernel}`;
  const seen = structuredClone(job);
  for (const path of kernelPaths(seen)) {
    const holder = valueAt(seen, path.slice(0, -1)) as Record<string, string>;
    holder[path.at(-1)!] = rename(holder[path.at(-1)!]!);
  }
  return {
    job: seen,
    kernels: kernels.map((kernel) => ({ ...kernel, name: rename(kernel.name) })),
  };
}

async function lintUnit(
  task: Task,
  { job }: LoadedJob,
  { unit, name }: PlacedUnit,
  device: ListedDevice,
  reported: readonly Problem[],
  { warnings, background }: LintOptions,
): Promise<readonly Problem[]> {
  const { frontEnd } = task.engine;
  const { source, map } = unit;
  try {
    const request = await frontEndRequest(task, unit, device, { background });
    const reread: Reread = (files) =>
      frontEnd.analyse({ ...request, program: { map, source: { ...source, ...files } } });
    const analysis = await frontEnd.analyse(request);
    const subject = {
      analysis,
      options: source.options,
      ...seenFrom(name, job, task.build?.kernels ?? []),
    };
    const explained = await explainErrors(subject, reported, reread);
    return warnings ? await withWarnings(subject, explained) : explained;
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return warnings ? [...reported, ...error.problems.map(asWarning)] : reported;
  }
}

/** What a driver `reported` of a build, with the causes that Clang shows in place of its errors. */
export async function lintProgram(
  task: Task,
  loaded: LoadedJob,
  device: ListedDevice,
  reported: readonly Problem[],
  options: LintOptions = {},
): Promise<readonly Problem[]> {
  const units = placedUnitsOf(loaded);
  const found: Problem[] = [];
  for (const placed of units) {
    const { source } = placed.unit;
    const own = reported.filter(({ file }) => unitWith(units, file) === placed);
    const idle =
      source.binary !== undefined ||
      !placed.unit.sources.length ||
      !(own.length || options.warnings);
    const all = idle ? own : await lintUnit(task, loaded, placed, device, own, options);
    found.push(...all.map((one) => (own.includes(one) ? one : moved(one, under(placed.base)))));
  }
  return units.length > 1 ? distinctProblems(found) : found;
}
