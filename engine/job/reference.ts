import type { Step } from '../../shared/job/schema';

/** The same steps with `kernel` in every launch. `replaced` takes the names that they had. */
export function replaceKernels(
  steps: readonly Step[],
  kernel: string,
  replaced = new Set<string>(),
): Step[] {
  return steps.map((step) => {
    if ('repeat' in step) return { ...step, steps: replaceKernels(step.steps, kernel, replaced) };
    if ('kernel' in step) return (replaced.add(step.kernel), { ...step, kernel });
    if ('task' in step) return (replaced.add(step.task), { ...step, task: kernel });
    return step;
  });
}
