import { isError, type Problem, ProblemError } from '../../shared/problem';
import {
  DEFAULT_TIMEOUT_SECONDS,
  type JobRequest,
  type RunProgress,
  type RunReport,
  type TaskContext,
} from '../../shared/task';
import { joinTraces } from '../../shared/trace/columns';
import type { Trace } from '../../shared/trace/model';
import type { Engine } from '../engine';
import { Output } from '../supervisor/output';
import type { Worker } from '../supervisor/worker';
import type { RunNews } from '../worker/run';
import { annotator } from './annotate';
import { Attempt } from './attempt';
import { findDevice } from './build';
import { ANY_KERNEL, FaultFinder } from './fault';
import { loadJob } from './load';
import { prepareJob } from './prepare';
import { rememberResult } from './results';
import { simulatorProblems } from './simulator-reports';
import { settleDoubts } from './unwritten';

/** The phases in which the user's kernels may be at work. */
const ACTIVITIES: Partial<Record<RunProgress['phase'], string>> = {
  running: `running ${ANY_KERNEL}`,
  checking: 'checking the expectations',
};

const HINTS: Record<string, string> = {
  crash:
    'The usual cause is an index outside a buffer. Compare the global size with the buffers, and guard with if (i < n).',
  timeout:
    'Look for a loop that never ends or a barrier that some work-items skip, or allow more time.',
};

export const activityIn = (phase: RunProgress['phase']): string =>
  ACTIVITIES[phase] ?? 'preparing the buffers';

/** Adds the usual causes to a crash or a timeout that came while the user's kernels were at work. */
export const withPhaseHints = (problems: readonly Problem[], phase: RunProgress['phase']) =>
  problems.map((problem) => {
    const hint = phase in ACTIVITIES && HINTS[problem.kind];
    return hint ? { ...problem, hints: [hint, ...(problem.hints ?? [])] } : problem;
  });

/** A kernel wrote beyond its guard band in these. Each is kept only until the next run, for its results. */
const damaged = new WeakSet<Worker>();

/** Builds a job, runs its steps and checks its expectations. */
export async function runJob(
  engine: Engine,
  request: JobRequest,
  { signal, onProgress }: TaskContext<RunProgress> = {},
): Promise<RunReport> {
  const attempt = new Attempt();
  const output = new Output();
  let pieces: Trace[] = [];
  let outcome: Pick<RunReport, 'resultId' | 'buffers' | 'driverMs' | 'work'> = {
    buffers: [],
    driverMs: 0,
  };
  let phase: RunProgress['phase'] = 'preparing';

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
    const annotate = annotator(job, attempt.build!);
    const faults = new FaultFinder(worker, job, signal, () => onProgress?.({ phase: 'retracing' }));

    function hear(news: RunNews): void {
      faults.hear(news);
      const events = news.events && annotate(news.events);
      if (events) pieces.push(events);
      if (events) onProgress?.({ phase: news.phase, events });
      else if (!news.unfinished) onProgress?.({ phase: news.phase });
      phase = news.phase;
    }

    const options = {
      signal,
      timeout,
      output,
      activity: () => activityIn(phase),
      onProgress: hear,
    };
    const ran = await worker.call('run', job, options).catch((error: unknown) => {
      if (error instanceof ProblemError) return error;
      throw error;
    });
    const { problems } = attempt;
    if (faults.spilled) damaged.add(worker);
    problems.push(...(await faults.overrunProblems()));
    if (device.simulator)
      problems.push(...simulatorProblems(output.text('stderr'), loaded.map, faults.launched));

    if (ran instanceof ProblemError) {
      for (const problem of ran.problems) {
        problems.push(...(phase === 'running' ? await faults.place(problem) : [problem]));
      }
      pieces = faults.retraced?.map(annotator(job, attempt.build!)) ?? pieces;
      return;
    }
    const { resultId, buffers, driverMs, work } = ran;
    outcome = { resultId, buffers, driverMs, work };
    rememberResult(engine, resultId, worker);
    const faulted = problems.some(isError);
    problems.push(...ran.problems);
    if (faulted || !ran.doubts.length) return;
    problems.push(
      ...(await settleDoubts(worker, job, ran, joinTraces(pieces), { signal, timeout })),
    );
  });

  const problems = withPhaseHints(report.problems, phase);
  return {
    ...report,
    ...outcome,
    problems: [...problems, ...output.problems],
    printf: output.text('stdout'),
    driverOutput: output.text('stderr'),
    trace: joinTraces(pieces),
    driverMs: outcome.driverMs + (report.build && !report.build.reused ? report.build.ms : 0),
  };
}
