import type { Workload } from '../../../shared/check/model';
import { compileExpression, scopeOf, type Scope } from '../../../shared/expression/compile';
import { allSteps } from '../../../shared/job/dependencies';
import { kernelOf, type Numeric, type Step } from '../../../shared/job/schema';
import { volumeOf } from '../../../shared/sizes';
import { constantOf } from '../../job/constant';

/** The largest work-group that Check chooses, for one, two and three dimensions. */
const CHOSEN_SIZES = [[64], [8, 8], [4, 4, 4]];

type Launches = Omit<Workload, 'bufferBytes'>;

/** An estimate, in which every pass of a loop is like its first. `only` names the kernel to count. */
export function countLaunches(steps: readonly Step[], scope: Scope, only?: string): Launches {
  const valueOf = (size: Numeric) => compileExpression(size, scope)();
  const total = { launches: 0, workItems: 0 };
  const add = ({ launches, workItems }: Launches, times = 1) => {
    total.launches += launches * times;
    total.workItems += workItems * times;
  };
  for (const step of steps) {
    if ('repeat' in step) {
      const inner = step.as ? scopeOf({ [step.as]: () => 0 }, scope) : scope;
      const passes = valueOf(step.repeat);
      // The count of a loop with `until` is only a bound, and often a far one.
      add(countLaunches(step.steps, inner, only), step.until ? Math.min(passes, 1) : passes);
    } else if (kernelOf(step) !== undefined && (only ?? kernelOf(step)) === kernelOf(step)) {
      add({ launches: 1, workItems: 'global' in step ? volumeOf(step.global.map(valueOf)) : 1 });
    }
  }
  return total;
}

export const hasLongLoop = (steps: readonly Step[], scope: Scope, passes: number): boolean =>
  steps.some((step) => {
    if (!('repeat' in step)) return false;
    const count = compileExpression(step.repeat, scope);
    const inner = step.as ? scopeOf({ [step.as]: () => 0 }, scope) : scope;
    return !count.constant || count() > passes || hasLongLoop(step.steps, inner, passes);
  });

/** Whether some launch may have a smaller last work-group. Sizes that follow a counter are not judged. */
export const hasRaggedLaunch = (steps: readonly Step[], params: Scope): boolean =>
  allSteps(steps).some(({ step }) => {
    if (!('kernel' in step)) return false;
    return step.local?.some((size, axis) => {
      const rest = constantOf(step.global[axis], params)! % constantOf(size, params)!;
      return rest > 0;
    });
  });

export const capLoops = (steps: readonly Step[], passes: number): Step[] =>
  steps.map((step) =>
    'repeat' in step
      ? { ...step, repeat: `min(${step.repeat}, ${passes})`, steps: capLoops(step.steps, passes) }
      : step,
  );

/**
 * A work-group size such as a driver would pick. Oclgrind's own choice is one work-item, with
 * which no barrier can diverge and no __local memory is shared.
 */
export function chooseLocalSize(global: readonly number[], limit: number): number[] {
  return global.map((size, axis) => {
    let local = Math.min(CHOSEN_SIZES[global.length - 1]![axis]!, size, limit);
    while (size % local) local--;
    limit = Math.floor(limit / local);
    return local;
  });
}
