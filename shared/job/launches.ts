import type { KernelArg, KernelInfo } from '../kernel';
import type { JobPath } from '../problem';
import { valueAt } from './json';
import type { ArgValue, Job, LaunchStep, Step } from './schema';

export interface PlacedLaunch {
  readonly step: LaunchStep;
  readonly path: JobPath;
}

/** Every launch, those inside other steps included, in the order of the file. */
export function launchesOf(steps: readonly Step[], base: JobPath = ['steps']): PlacedLaunch[] {
  return steps.flatMap((step, i) => {
    if ('steps' in step) return launchesOf(step.steps, [...base, i, 'steps']);
    return 'kernel' in step ? [{ step, path: [...base, i] }] : [];
  });
}

/** The job is one launch and nothing else. */
export const isSingleLaunch = ({ steps }: Job): boolean =>
  steps.length === 1 && 'kernel' in steps[0]!;

/** An argument's key in `args`: its name or its position. */
export const argKey = (step: LaunchStep, kernel: KernelInfo, arg: KernelArg): string | number =>
  Array.isArray(step.args) ? kernel.args.indexOf(arg) : arg.name;

export const argValue = (step: LaunchStep, kernel: KernelInfo, arg: KernelArg) =>
  valueAt(step.args, [argKey(step, kernel, arg)]) as ArgValue | undefined;
