import type { FinishStep } from '../../../../shared/job/steps/finish';
import { at } from '../../../../shared/problem';
import type { StepContext, Action } from '../step';

export function compileFinish({ finish }: FinishStep, context: StepContext): Action {
  const { queues, recorder } = context.execution;
  const target =
    finish === true ? queues : at([...context.path, 'finish'], () => queues.get(finish));
  return () => recorder.waiting('clFinish', finish, () => target.finish(), context.path);
}
