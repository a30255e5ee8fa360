import { at } from '../../../../shared/problem';
import type { StepCompiler } from '../step';

export const compileFinish: StepCompiler<'finish'> = ({ finish }, context) => {
  const { queues, recorder } = context.execution;
  const target =
    finish === true ? queues : at([...context.path, 'finish'], () => queues.get(finish));
  return () => recorder.waiting('clFinish', finish, () => target.finish(), context.path);
};
