import type { KernelArg, KernelInfo } from '../kernel';
import type { JobPath } from '../problem';
import { allSteps, type PlacedStep } from './dependencies';
import { valueAt } from './json';
import type { ArgValue, Job, LaunchStep, Step } from './schema';

export type PlacedLaunch = PlacedStep & { readonly step: LaunchStep };

/** Every launch over a range, those inside other steps included, in the order of the file. */
export const launchesOf = (steps: readonly Step[]): PlacedLaunch[] =>
  allSteps(steps).flatMap(({ step, path }) => ('kernel' in step ? { step, path } : []));

/** The paths at which a job names a kernel. */
export function kernelPaths(job: Pick<Job, 'steps' | 'expect'>): JobPath[] {
  const references = Object.keys(job.expect ?? {}).map((name) => ['expect', name, 'reference']);
  const holders = [...allSteps(job.steps).map(({ path }) => path), ...references];
  const keys = holders.flatMap((path) => [
    [...path, 'kernel'],
    [...path, 'task'],
  ]);
  return [...keys, ...references].filter((path) => typeof valueAt(job, path) === 'string');
}

/** The names of the kernels that a job launches, each once. */
export const kernelsLaunched = (job: Pick<Job, 'steps' | 'expect'>): string[] => [
  ...new Set(kernelPaths(job).map((path) => valueAt(job, path) as string)),
];

/** The job is one launch and nothing else. */
export const isSingleLaunch = ({ steps }: Job): boolean =>
  steps.length === 1 && 'kernel' in steps[0]!;

/** An argument's key in `args`: its name or its position. */
export const argKey = (step: LaunchStep, kernel: KernelInfo, arg: KernelArg): string | number =>
  Array.isArray(step.args) ? kernel.args.indexOf(arg) : arg.name;

export const argValue = (step: LaunchStep, kernel: KernelInfo, arg: KernelArg) =>
  valueAt(step.args, [argKey(step, kernel, arg)]) as ArgValue | undefined;
