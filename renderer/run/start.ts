import { problemsOf } from '../../shared/problem';
import type { JobRequest, RunProgress, RunReport } from '../../shared/task';
import { allocateTrace } from '../../shared/trace/columns';
import { call } from '../ipc';
import { jobSelected } from '../job/active';
import { cancelReflection, freshReflection, recordBuild } from '../job/reflect';
import { jobRequest } from '../job/request';
import { setProblems } from '../problems/store';
import { isPanelShown, showPanel } from '../workbench/layout';
import { useRunSettings } from './settings';
import { progressListeners, useRun } from './store';

let controller: AbortController | undefined;

export const stopRun = (): void => controller?.abort();

/** Does one task at a time, under the Stop button. */
export async function underStop(task: (signal: AbortSignal) => Promise<void>): Promise<void> {
  if (controller) return;
  controller = new AbortController();
  const { signal } = controller;
  useRun.setState({ running: true, phase: 'building' });
  try {
    await task(signal);
  } finally {
    controller = undefined;
    useRun.setState({
      running: false,
      phase: undefined,
      activity: undefined,
      stopped: signal.aborted,
    });
  }
}

/**
 * Does a task on the active job, under the Stop button, once the job matches its sources. Stop
 * during that wait means that `task` is never called.
 */
export const startTask = (task: (request: JobRequest, signal: AbortSignal) => Promise<void>) =>
  underStop(async (signal) => {
    signal.addEventListener('abort', cancelReflection);
    await jobSelected();
    await freshReflection();
    signal.removeEventListener('abort', cancelReflection);
    useRun.setState({ phase: 'starting' });
    if (!signal.aborted) await task(jobRequest(), signal);
  });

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

function showOutcome(report: RunReport): void {
  if (report.stopped) return;
  if (report.status === 'failed') showPanel('problems');
  else if (report.printf && !report.buffers.length) showPanel('output', { gently: true });
  else if (!report.printf || !isPanelShown('output')) showPanel('results', { gently: true });
}

export function startRun(overrides?: Partial<JobRequest>): Promise<void> {
  performance.mark('run-pressed');
  return startTask(async (request, signal) => {
    const context = { signal, onProgress };
    const { guards } = useRunSettings.getState();
    const report = await call('job.run', { ...request, guards, ...overrides }, context).catch(
      refusal,
    );
    recordBuild(report);
    setProblems('run', report.problems);
    useRun.setState({ report });
    showOutcome(report);
  });
}
