import type { BarrierStep } from '../../../../shared/job/steps/barrier';
import { compileFixed } from '../command';
import type { StepContext, Action } from '../step';

export function compileBarrier(step: BarrierStep, context: StepContext): Action {
  const label = step.barrier === true ? (step.id ?? 'barrier') : step.barrier;
  return compileFixed(step, label, context, (queue, options) => queue.barrier(options));
}
