import { compileExpression, scopeOf, type Scope } from '../../shared/expression/compile';
import { formatCount } from '../../shared/format';
import type { Step } from '../../shared/job/schema';
import { LIMITS } from '../../shared/limits';
import { at, fail, type JobPath } from '../../shared/problem';

export function refuseLength(details?: { path: JobPath }): never {
  const message = `This makes more than ${formatCount(LIMITS.commands)} commands, the limit for one run. Lower the number of passes, or loop inside the kernel.`;
  return fail('input', message, { ...details, manual: 'jobs.md#limits' });
}

/**
 * The fewest commands that the steps can come to. Refuses a job that is sure to pass the limit;
 * a loop with `until` or a varying count is checked as it runs.
 */
export function leastCommands(steps: readonly Step[], scope: Scope, base: JobPath): number {
  return steps.reduce((total, step, index) => {
    if (!('repeat' in step)) return total + 1;
    const path = [...base, index, 'repeat'];
    const count = at(path, () => compileExpression(step.repeat, scope));
    const most = count.constant ? count() : 0;
    const passes = step.until === undefined ? most : Math.min(most, 1);
    const inner = step.as ? scopeOf({ [step.as]: () => 0 }, scope) : scope;
    const body = leastCommands(step.steps, inner, [...base, index, 'steps']);
    const sum = total + passes * Math.max(1, body);
    return sum > LIMITS.commands ? refuseLength({ path }) : sum;
  }, 0);
}
