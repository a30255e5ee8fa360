import type { StepCompiler } from '../step';

export const compileWait: StepCompiler<'wait'> = ({ wait }, { execution, path }) => {
  const { queues, events, recorder } = execution;
  return () => {
    queues.flush();
    const awaited = events.of(wait).map(({ recorded }) => recorded);
    const indices = awaited.map(({ index }) => index);
    const waitForEach = () => awaited.forEach(({ event }) => event.wait());
    recorder.waiting('clWaitForEvents', indices, waitForEach, path);
  };
};
