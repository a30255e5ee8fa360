import type { RunProgress, RunReport } from '../../shared/task';
import { kernelTimeOf } from '../../shared/trace/columns';
import { formatRunningTime } from '../../shared/trace/untimed';
import { createTask } from '../tasks/create';
import { useRunSettings } from '../tasks/settings';
import { enterLayout, frontOf, isPanelShown, showPanel } from '../workbench/layout';

const PHASES: Record<RunProgress['phase'], string> = {
  starting: 'Starting',
  building: 'Waiting for the build',
  preparing: 'Preparing buffers',
  running: 'Running',
  checking: 'Checking results',
  retracing: 'Finding the step at fault',
};

function describeTime({ trace }: RunReport): string {
  const ns = kernelTimeOf(trace);
  if (ns === undefined) return 'Done';
  return `Kernel ${formatRunningTime(ns)}${trace.clock === 'host' ? ' (host clock)' : ''}`;
}

function showResults({ status, printf, buffers }: RunReport): void {
  if (status !== 'ok') return;
  if (printf && !buffers.length) showPanel('output', { gently: true });
  else if (!printf || !isPanelShown('output')) showPanel('results', { gently: true });
}

/** The runs of one kernel alone, in a job that has others. */
export const partialRuns = new WeakSet<RunReport>();

let preload: ((report: RunReport, jobPath?: string) => Promise<unknown>) | undefined;

/** Names what fetches the first values of a run that left buffers, before the run is shown. */
export const preloadRunsWith = (load: typeof preload): void => void (preload = load);

export const [useRun, startRun] = createTask('job.run', {
  complete: () => ({ guards: useRunSettings.getState().guards }),
  activity: ({ progress }) => progress && PHASES[progress.phase],
  preload: (report, { jobPath }) => (report.resultId ? preload?.(report, jobPath) : undefined),
  onReport(report, { request }) {
    if (request.kernel) partialRuns.add(report);
    showResults(report);
  },
  outcome: describeTime,
});

/** Goes back to Writing, unless what a run brings is being read beside the source. */
export function runByHand(asked?: Parameters<typeof startRun>[0]) {
  if (!['timeline', 'results', 'output'].includes(frontOf('side')?.id ?? '')) enterLayout('write');
  return startRun(asked);
}

let painted: RunReport | undefined;

/** Call when the DOM holds the last run's first values. Marks the end of the frame that shows them. */
export function markRunPainted(): void {
  const { report } = useRun.getState();
  if (!report || report === painted) return;
  painted = report;
  requestAnimationFrame(() =>
    setTimeout(() => performance.mark('run-painted', { detail: { driverMs: report.driverMs } })),
  );
}
