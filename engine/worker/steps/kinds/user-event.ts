import type { UserEventStep } from '../../../../shared/job/steps/user-event';
import { HOST_TRACK } from '../../../../shared/trace/model';
import type { StepContext, Action } from '../step';

export function compileUserEvent(step: UserEventStep, context: StepContext): Action {
  const { recorder, events, built } = context.execution;
  const site = recorder.site({ label: step.userEvent, path: context.path }, HOST_TRACK);
  const now = built.runtime.readClock();
  return () => events.set(step.userEvent, recorder.open(site, now));
}
