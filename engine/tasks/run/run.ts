import {
  timeoutOf,
  type JobRequest,
  type RunProgress,
  type RunReport,
  type TaskContext,
} from '../../../shared/task';
import { withPhaseHints, prepareJob, Task, type Engine } from '../../pipeline';
import { RunMonitor } from './monitor';
import { findUnwritten } from './unwritten';

/** Builds a job, runs its steps and checks its expectations. */
export async function runJob(
  engine: Engine,
  request: JobRequest,
  { signal, onProgress }: TaskContext<RunProgress> = {},
): Promise<RunReport> {
  const task = new Task(engine, request, signal);
  const monitor = new RunMonitor(task, onProgress);
  let outcome: Pick<RunReport, 'resultId' | 'buffers' | 'driverMs' | 'work'> = {
    buffers: [],
    driverMs: 0,
  };

  const report = await task.report(async () => {
    const prepared = await prepareJob(task, { role: 'run', onProgress });
    const job = { ...prepared.job, guards: request.guards ?? true };
    const ran = await monitor.run({ ...prepared, job });
    task.problems.push(...monitor.problems);
    if (!ran) return;

    const { resultId, buffers, driverMs, work } = ran;
    outcome = { resultId, buffers, driverMs, work };
    if (monitor.faulted || !ran.suspects.length) return;
    const options = { signal, timeout: timeoutOf(request) };
    task.problems.push(...(await findUnwritten(prepared.worker, job, ran, monitor.trace, options)));
  });

  const { output, phase, trace } = monitor;
  const problems = withPhaseHints(report.problems, phase);
  return {
    ...report,
    ...outcome,
    problems: [...problems, ...output.problems],
    printf: output.text('stdout'),
    driverOutput: output.text('stderr'),
    trace,
    driverMs: outcome.driverMs + (report.build && !report.build.reused ? report.build.ms : 0),
  };
}
