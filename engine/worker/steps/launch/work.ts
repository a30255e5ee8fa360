import { compileExpression } from '../../../../shared/expression/compile';
import type { LaunchStep } from '../../../../shared/job/schema';
import { at, fail } from '../../../../shared/problem';
import type { Action, StepContext } from '../step';

/** Checks a launch's `bytes` and `flops`. The action adds them to the run's tally, if it has one. */
export function compileWork(step: LaunchStep, { execution, scope, path }: StepContext): Action {
  const compile = (key: 'bytes' | 'flops') => {
    const given = step[key];
    if (given === undefined) return () => NaN;
    const where = [...path, key];
    const count = at(where, () => compileExpression(given, scope));
    const checked = () => {
      const value = count();
      if (value >= 0 && Number.isFinite(value)) return value;
      return fail('input', `"${key}" is ${value}, but must be a count: 0 or more.`, {
        path: where,
      });
    };
    if (count.constant) checked();
    return checked;
  };
  const [bytes, flops] = [compile('bytes'), compile('flops')];

  return () => {
    if (!execution.work) return;
    let sum = execution.work.get(path);
    if (!sum) execution.work.set(path, (sum = { kernel: step.kernel, path, bytes: 0, flops: 0 }));
    sum.bytes += bytes();
    sum.flops += flops();
  };
}
