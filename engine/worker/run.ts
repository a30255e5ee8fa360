import type { RunProgress } from '../../shared/task';
import type { ExecuteRequest } from '../protocol/requests';
import { Execution } from './job/execution';
import { compileExpectations } from './job/expect';
import { keepResult } from './results';

/** Runs a job once, and keeps its buffers for the requests that follow. */
export function run(request: ExecuteRequest, report: (progress: RunProgress) => void) {
  let phase: RunProgress['phase'];
  const enter = (next: typeof phase) => report({ phase: (phase = next) });

  enter('preparing');
  const began = performance.now();
  using execution = new Execution(request, (events) => report({ phase, events }));
  const check = compileExpectations(execution.request.job.expect ?? {}, execution);

  execution.recorder.live = true;
  execution.recorder.worked('Prepare inputs', began);
  const started = performance.now();
  execution.upload();
  enter('running');
  execution.runSteps();
  execution.download();
  const driverMs = performance.now() - started;

  enter('checking');
  // One kernel of a job can't be held to what the whole job should give.
  const problems = [...execution.warnings, ...(request.kernel ? [] : check())];
  if (request.job.expect) execution.recorder.worked('Check results', started + driverMs);
  const buffers = check.attach(execution.buffers.takeResults());
  return {
    resultId: keepResult(buffers),
    buffers: buffers.map(({ name, type, shape, length, output, image, expected }) => ({
      name,
      type,
      shape,
      length,
      output,
      image,
      hasExpected: !!expected,
    })),
    problems,
    driverMs,
  };
}
