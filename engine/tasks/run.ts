import type { Problem } from '../../shared/problem';
import type { BufferInfo } from '../../shared/results/model';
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
import { annotator } from './annotate';
import { Attempt } from './attempt';
import { findDevice } from './build';
import { loadJob } from './load';
import { prepareJob } from './prepare';
import { rememberResult } from './results';

/** The phases in which the user's kernels may be at work. */
const ACTIVITIES: Partial<Record<RunProgress['phase'], string>> = {
  running: 'running the kernels',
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

/** Builds a job, runs its steps and checks its expectations. */
export async function runJob(
  engine: Engine,
  request: JobRequest,
  { signal, onProgress }: TaskContext<RunProgress> = {},
): Promise<RunReport> {
  const attempt = new Attempt();
  const output = new Output();
  const pieces: Trace[] = [];
  let outcome: { resultId?: string; buffers: readonly BufferInfo[]; driverMs: number } = {
    buffers: [],
    driverMs: 0,
  };
  let phase: RunProgress['phase'] = 'preparing';

  const report = await attempt.report(async () => {
    onProgress?.({ phase: 'starting' });
    const loaded = loadJob(request, attempt);
    const device = (attempt.device = await findDevice(engine, request, loaded, signal));
    const worker = engine.worker(device, 'run');
    onProgress?.({ phase: 'building' });
    const job = await prepareJob(worker, device, loaded, request, attempt, signal);
    const annotate = annotator(job.job, attempt.build!);
    const { problems, ...rest } = await worker.call('run', job, {
      signal,
      output,
      activity: () => activityIn(phase),
      timeout: request.timeout ?? DEFAULT_TIMEOUT_SECONDS,
      onProgress(progress) {
        phase = progress.phase;
        const events = progress.events && annotate(progress.events);
        if (events) pieces.push(events);
        onProgress?.(events ? { ...progress, events } : progress);
      },
    });
    attempt.problems.push(...problems);
    rememberResult(engine, rest.resultId, worker);
    outcome = rest;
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
