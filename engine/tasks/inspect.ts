import type { InspectReport, JobRequest, TaskContext } from '../../shared/task';
import type { Engine } from '../engine';
import { Attempt } from './attempt';
import { buildProgram, findDevice } from './build';
import { loadJob } from './load';

/** Builds a job's program and reports its kernels and diagnostics. Runs nothing. */
export function inspectJob(
  engine: Engine,
  request: JobRequest,
  { signal }: TaskContext = {},
): Promise<InspectReport> {
  const attempt = new Attempt();
  return attempt.report(async () => {
    const loaded = loadJob(request, attempt);
    const device = (attempt.device = await findDevice(engine, request, loaded));
    const worker = engine.worker(device, 'inspect');
    await buildProgram(worker, device, loaded, attempt, { signal, keepOnAbort: true });
  });
}
