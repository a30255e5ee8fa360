import type { CompleteStep } from '../../../../shared/job/steps/complete';
import type { StepContext, Action } from '../step';

export function compileComplete(step: CompleteStep, { execution }: StepContext): Action {
  const { recorder, events } = execution;
  return () => recorder.complete(events.of([step.complete])[0]!.recorded);
}
