import { compileFixed } from '../command';
import type { StepCompiler } from '../step';

export const compileBarrier: StepCompiler<'barrier'> = (step, context) => {
  const label = step.barrier === true ? (step.id ?? 'barrier') : step.barrier;
  return compileFixed(step, label, context, (queue, options) => queue.barrier(options));
};
