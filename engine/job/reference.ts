import { kernelOf, stepKind, type Step } from '../../shared/job/schema';

/** The same steps with `kernel` in every launch. `replaced` takes the names that they had. */
export function replaceKernels(
  steps: readonly Step[],
  kernel: string,
  replaced = new Set<string>(),
): Step[] {
  return steps.map((step) => {
    if ('repeat' in step) return { ...step, steps: replaceKernels(step.steps, kernel, replaced) };
    const launched = kernelOf(step);
    if (launched === undefined) return step;
    replaced.add(launched);
    return { ...step, [stepKind(step)]: kernel };
  });
}
