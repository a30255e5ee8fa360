import type { StepCompiler } from '../step';

export const compileComplete: StepCompiler<'complete'> = (step, { execution }) => {
  const { recorder, events } = execution;
  return () => recorder.complete(events.of([step.complete])[0]!.recorded);
};
