import {
  CHECK_TIME_FACTOR,
  type CheckProgress,
  type CheckReport,
  isFinding,
} from '../../shared/check/model';
import { describeProgress } from '../../shared/check/wording';
import { type Problem, problemsOf } from '../../shared/problem';
import { type JobRequest, MAX_TIMEOUT_SECONDS } from '../../shared/task';
import { reveal } from '../documents/store';
import { call } from '../ipc';
import { useJob } from '../job/store';
import { setProblems } from '../problems/store';
import { startTask, stopRun } from '../run/start';
import { useRun } from '../run/store';
import { showPanel } from '../workbench/layout';
import { type CheckUnderWay, useCheck } from './store';

const refusal = (error: unknown): CheckReport => ({
  status: 'failed',
  problems: problemsOf(error),
  quick: false,
  leftOut: [],
  kernels: [],
  printf: '',
});

async function pass(request: JobRequest, quick: boolean, signal: AbortSignal) {
  const { jobPath } = useJob.getState();
  const isActive = () => useJob.getState().jobPath === jobPath;
  let underWay: CheckUnderWay = { phase: 'building', quick, began: performance.now() };
  function onProgress(progress: CheckProgress) {
    useCheck.setState({ underWay: (underWay = { ...underWay, ...progress }) });
    useRun.setState({ activity: describeProgress(underWay, quick) });
    if (!progress.findings || !isActive()) return;
    setProblems('check', progress.findings);
    showPanel('problems', { gently: true });
  }
  useCheck.setState({ report: undefined, texts: request.texts });
  onProgress({ phase: 'building' });
  setProblems('check', []);
  showPanel('check');

  const timeout = Math.min(request.timeout! * CHECK_TIME_FACTOR, MAX_TIMEOUT_SECONDS);
  const asked = { ...request, timeout, quick };
  const report = await call('job.check', asked, { signal, onProgress }).catch(refusal);
  useCheck.setState({ underWay: undefined });
  if (!isActive()) return undefined;
  useCheck.setState({ report });
  setProblems('check', report.problems);
  if (report.problems.length) showPanel('problems');
  return report;
}

let current = Promise.resolve();

export const startCheck = (quick: boolean): Promise<void> =>
  (current = startTask(async (request, signal) => void (await pass(request, quick, signal))));

export async function switchToQuickPass(): Promise<void> {
  stopRun();
  await current;
  await startCheck(true);
}

const isBadAccess = ({ kind, line }: Problem) => kind === 'out-of-bounds' && !!line;

/** Most bad indices are in the first or the last work-group, so a quick pass goes first. */
export const findLine = (): Promise<void> =>
  (current = startTask(async (request, signal) => {
    let report = await pass(request, true, signal);
    if (report?.leftOut.length && !report.stopped && !report.problems.some(isBadAccess)) {
      report = await pass(request, false, signal);
    }
    const found = report?.problems.find(isBadAccess) ?? report?.problems.find(isFinding);
    if (found && !signal.aborted) await reveal(found);
  }));
