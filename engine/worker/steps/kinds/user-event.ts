import { HOST_TRACK } from '../../../../shared/trace/model';
import type { StepCompiler } from '../step';

export const compileUserEvent: StepCompiler<'userEvent'> = (step, context) => {
  const { recorder, events, built } = context.execution;
  const site = recorder.site({ label: step.userEvent, path: context.path }, HOST_TRACK);
  const now = built.runtime.readClock();
  return () => events.set(step.userEvent, recorder.open(site, now));
};
