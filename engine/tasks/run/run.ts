import {
  DEFAULT_TIMEOUT_SECONDS,
  type JobRequest,
  type RunProgress,
  type RunReport,
  type TaskContext,
} from '../../../shared/task';
import { findDevice } from '../../pipeline/build';
import type { Engine } from '../../pipeline/engine';
import { loadJob } from '../../pipeline/load';
import { withPhaseHints } from '../../pipeline/phases';
import { prepareJob } from '../../pipeline/prepare';
import { Attempt } from '../../pipeline/task';
import type { Worker } from '../../supervisor/worker';
import { rememberResult } from '../results/results';
import { settleDoubts } from './unwritten';
import { WatchedRun } from './watched-run';

/** A kernel wrote beyond its guard band in these. Each is kept only until the next run, for its results. */
const damaged = new WeakSet<Worker>();

/** Builds a job, runs its steps and checks its expectations. */
export async function runJob(
  engine: Engine,
  request: JobRequest,
  { signal, onProgress }: TaskContext<RunProgress> = {},
): Promise<RunReport> {
  const attempt = new Attempt();
  const watched = new WatchedRun();
  let outcome: Pick<RunReport, 'resultId' | 'buffers' | 'driverMs' | 'work'> = {
    buffers: [],
    driverMs: 0,
  };

  const report = await attempt.report(async () => {
    onProgress?.({ phase: 'starting' });
    const loaded = loadJob(request, attempt);
    const device = (attempt.device = await findDevice(engine, request, loaded, signal));
    const worker = engine.worker(device, 'run');
    if (damaged.delete(worker) && !worker.busy) worker.restart();
    onProgress?.({ phase: 'building' });
    const prepared = await prepareJob(worker, device, loaded, request, attempt, signal);
    const job = { ...prepared, guards: request.guards ?? true };
    const timeout = request.timeout ?? DEFAULT_TIMEOUT_SECONDS;
    const { simulator } = device;
    const setting = {
      build: attempt.build!,
      map: loaded.map,
      simulator,
      timeout,
      signal,
      onProgress,
    };
    const ran = await watched.run(worker, job, setting);
    if (watched.spilled) damaged.add(worker);
    attempt.problems.push(...watched.problems);
    if (!ran) return;

    const { resultId, buffers, driverMs, work } = ran;
    outcome = { resultId, buffers, driverMs, work };
    rememberResult(engine, resultId, worker);
    if (watched.faulted || !ran.doubts.length) return;
    attempt.problems.push(
      ...(await settleDoubts(worker, job, ran, watched.trace, { signal, timeout })),
    );
  });

  const { output, phase, trace } = watched;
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
