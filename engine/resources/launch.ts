import { evaluate, scopeOf } from '../../shared/expression/compile';
import { valueAt } from '../../shared/job/json';
import { argValue, launchesOf } from '../../shared/job/launches';
import type { Job } from '../../shared/job/schema';
import type { KernelInfo } from '../../shared/kernel';
import { ProblemError } from '../../shared/problem';
import { volumeOf } from '../../shared/sizes';

/** What a launch adds to a kernel's own needs. Either may be unknown. */
export interface LaunchShape {
  readonly groupSize?: number;
  readonly localArgBytes?: number;
}

/** Of the job's first launch of a kernel, as far as its params decide it. */
export function launchShapeOf(
  { job, params }: { job: Job; params: Readonly<Record<string, number>> },
  kernel: KernelInfo,
): LaunchShape {
  const step = launchesOf(job.steps).find(({ step }) => step.kernel === kernel.name)?.step;
  if (!step) return {};
  const count = (value: unknown): number => {
    if (typeof value !== 'number' && typeof value !== 'string') return NaN;
    try {
      const result = evaluate(value, scopeOf(params));
      return Number.isInteger(result) && result > 0 ? result : NaN;
    } catch (error) {
      // It may use the counter of a loop of steps. If it is wrong, Run says so.
      if (error instanceof ProblemError) return NaN;
      throw error;
    }
  };
  const bytes = kernel.args
    .filter(({ kind }) => kind === 'local')
    .map((arg) => count(valueAt(argValue(step, kernel, arg), ['local'])) * (arg.layout?.size ?? 1));
  return {
    groupSize: (step.local && volumeOf(step.local.map(count))) || undefined,
    localArgBytes: bytes.reduce((a, b) => a + b, 0) || undefined,
  };
}
