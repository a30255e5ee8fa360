import type { KernelArg, KernelInfo } from '../kernel';
import { allSteps, type PlacedStep } from './dependencies';
import { valueAt } from './json';
import { kernelOf, type ArgValue, type Job, type LaunchStep, type Step } from './schema';

export type PlacedLaunch = PlacedStep & { readonly step: LaunchStep };

/** Every launch over a range, those inside other steps included, in the order of the file. */
export const launchesOf = (steps: readonly Step[]): PlacedLaunch[] =>
  allSteps(steps).flatMap(({ step, path }) => ('kernel' in step ? { step, path } : []));

/** The names of the kernels that a job's steps launch, each once. */
export function kernelsLaunched({ steps }: Pick<Job, 'steps'>): string[] {
  return [...new Set(allSteps(steps).flatMap(({ step }) => kernelOf(step) ?? []))];
}

/** The job is one launch and nothing else. */
export const isSingleLaunch = ({ steps }: Job): boolean =>
  steps.length === 1 && 'kernel' in steps[0]!;

/** An argument's key in `args`: its name or its position. */
export const argKey = (step: LaunchStep, kernel: KernelInfo, arg: KernelArg): string | number =>
  Array.isArray(step.args) ? kernel.args.indexOf(arg) : arg.name;

export const argValue = (step: LaunchStep, kernel: KernelInfo, arg: KernelArg) =>
  valueAt(step.args, [argKey(step, kernel, arg)]) as ArgValue | undefined;
