import { compileExpression } from '../../../../shared/expression/compile';
import { scopeOf } from '../../../../shared/expression/scope';
import { wholeSize } from '../../../../shared/job/params';
import type { RepeatStep, Step } from '../../../../shared/job/schema';
import { at } from '../../../../shared/problem';
import { withDeviceElements } from '../device-elements';
import type { Action, StepContext } from '../step';

export function compileRepeat(
  step: RepeatStep,
  { execution, scope: outer, path }: StepContext,
  compileSteps: (steps: readonly Step[], context: StepContext) => Action,
): Action {
  const { recorder } = execution;
  let pass = 0;
  const scope = step.as ? scopeOf({ [step.as]: () => pass }, outer) : outer;
  const countPath = [...path, 'repeat'];
  const untilPath = [...path, 'until'];
  const count = at(countPath, () => compileExpression(step.repeat, outer));
  const passes = () => at(countPath, () => wholeSize(count(), 'The number of passes', 0));
  if (count.constant) passes();

  const body = compileSteps(step.steps, { execution, scope, path: [...path, 'steps'] });
  const current = withDeviceElements({ execution, scope, path: untilPath });
  const until = at(untilPath, () => compileExpression(step.until ?? 0, current));

  const commands = Math.max(1, step.steps.filter((inner) => !('repeat' in inner)).length);

  return () => {
    const total = passes();
    const around = recorder.pass;
    for (pass = 0; pass < total; pass++) {
      recorder.pass = [...around, pass];
      execution.spend(commands);
      body();
      if (step.until !== undefined && at(untilPath, until)) break;
    }
    recorder.pass = around;
  };
}
