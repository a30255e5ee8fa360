import { problemsOf } from '../../shared/problem';
import type { InspectReport, JobRequest, Report, RunProgress, RunReport } from '../../shared/task';
import { allocateTrace } from '../../shared/trace/columns';
import { call } from '../ipc';
import { jobSelected } from '../job/active';
import { setJobProblems } from '../job/problems';
import { cancelReflection, freshReflection, recordBuild } from '../tasks/build';
import { jobRequest } from '../tasks/request';
import { useJob } from '../job/store';
import { isPanelShown, showPanel } from '../workbench/layout';
import { describeTime, outcomeOf } from './outcome';
import { useRunSettings } from '../tasks/settings';
import { type Outcome, progressListeners, useRun } from './store';

let controller: AbortController | undefined;

export const stopRun = (): void => controller?.abort();

const STOPPED: Outcome = { text: 'Stopped', tone: 'stopped' };

/** Does one task at a time, under the Stop button. */
export async function underStop(
  task: (signal: AbortSignal) => Promise<Outcome | void>,
): Promise<void> {
  if (controller) return;
  controller = new AbortController();
  const { signal } = controller;
  useRun.setState({ running: true, phase: 'building' });
  const selected = jobSelected().then(() => useJob.getState().jobPath);
  let ended: Outcome | void = undefined;
  try {
    ended = await task(signal);
  } finally {
    const jobPath = await selected;
    if (signal.aborted) ended = STOPPED;
    controller = undefined;
    useRun.setState({
      running: false,
      phase: undefined,
      activity: undefined,
      outcome: ended ? { ...ended, jobPath } : undefined,
    });
  }
}

type Task = (request: JobRequest, signal: AbortSignal, jobPath: string) => Promise<Outcome | void>;

/**
 * Does a task on the active job, under the Stop button, once the job matches its sources. Stop
 * or a switch to another job during that wait means that `task` is never called.
 */
export const startTask = (task: Task) =>
  underStop(async (signal) => {
    signal.addEventListener('abort', cancelReflection);
    await jobSelected();
    const { jobPath } = useJob.getState();
    await freshReflection();
    signal.removeEventListener('abort', cancelReflection);
    if (signal.aborted || jobPath !== useJob.getState().jobPath) return STOPPED;
    useRun.setState({ phase: 'starting' });
    return task(jobRequest(), signal, jobPath!);
  });

/** Lists what a task found, and brings Problems to the front if it failed. */
export function reportProblems(jobPath: string, report: Report & Partial<InspectReport>): void {
  setJobProblems(jobPath, 'run', report.problems);
  if (jobPath !== useJob.getState().jobPath) return;
  recordBuild(report);
  if (report.status === 'failed' && !report.stopped) showPanel('problems');
}

function onProgress(progress: RunProgress): void {
  if (progress.phase !== useRun.getState().phase) useRun.setState({ phase: progress.phase });
  for (const listener of progressListeners) listener(progress);
}

const refusal = (error: unknown): RunReport => ({
  status: 'failed',
  problems: problemsOf(error),
  printf: '',
  driverOutput: '',
  trace: allocateTrace(0),
  buffers: [],
  driverMs: 0,
});

function showResults(report: RunReport): void {
  if (report.printf && !report.buffers.length) showPanel('output', { gently: true });
  else if (!report.printf || !isPanelShown('output')) showPanel('results', { gently: true });
}

export function startRun(overrides?: Partial<JobRequest>): Promise<void> {
  performance.mark('run-pressed');
  return startTask(async (request, signal, jobPath) => {
    const context = { signal, onProgress };
    const { guards } = useRunSettings.getState();
    const report = await call('job.run', { ...request, guards, ...overrides }, context).catch(
      refusal,
    );
    reportProblems(jobPath, report);
    useRun.setState({ report, jobPath });
    if (report.status === 'ok' && !report.stopped) showResults(report);
    return outcomeOf('Run', report, describeTime(report));
  });
}
