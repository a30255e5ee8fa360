import type { WaitStep } from '../../../../shared/job/steps/wait';
import type { StepContext, Action } from '../step';

export function compileWait({ wait }: WaitStep, { execution, path }: StepContext): Action {
  const { queues, events, recorder } = execution;
  return () => {
    queues.flush();
    const awaited = events.of(wait).map(({ recorded }) => recorded);
    const indices = awaited.map(({ index }) => index);
    recorder.waiting(
      'clWaitForEvents',
      indices,
      () => awaited.forEach(({ event }) => event.wait()),
      path,
    );
  };
}
