import {
  CHECK_TIME_FACTOR,
  type CheckProgress,
  type CheckReport,
  isFinding,
} from '../../shared/check/model';
import { describeProgress } from '../../shared/check/wording';
import { plural } from '../../shared/format';
import { type Problem, problemsOf } from '../../shared/problem';
import { type JobRequest, MAX_TIMEOUT_SECONDS } from '../../shared/task';
import { reveal } from '../documents/store';
import { call } from '../ipc';
import { ownTexts } from '../job/edited';
import { setJobProblems } from '../job/problems';
import { useJob } from '../job/store';
import { outcomeOf } from '../run/outcome';
import { startTask, stopRun } from '../run/start';
import { type Outcome, useRun } from '../run/store';
import { showPanel } from '../workbench/layout';
import { type CheckUnderWay, setChecked, useCheck } from './store';

const refusal = (error: unknown): CheckReport => ({
  status: 'failed',
  problems: problemsOf(error),
  quick: false,
  leftOut: [],
  kernels: [],
  printf: '',
});

function summaryOf(report: CheckReport): Outcome {
  const found = report.problems.filter(isFinding).length;
  if (found) return { tone: 'failed', text: plural(found, 'finding') };
  return outcomeOf(
    'Check',
    report,
    report.leftOut.length ? 'No finding in what was checked' : 'No finding',
  );
}

async function pass(request: JobRequest, quick: boolean, signal: AbortSignal, jobPath: string) {
  const texts = ownTexts(request, jobPath);
  const isActive = () => useJob.getState().jobPath === jobPath;
  let underWay: CheckUnderWay = { phase: 'building', quick, began: performance.now() };
  function onProgress(progress: CheckProgress) {
    useCheck.setState({ underWay: (underWay = { ...underWay, ...progress }) });
    useRun.setState({ activity: describeProgress(underWay, quick) });
    if (!progress.findings) return;
    setJobProblems(jobPath, 'check', progress.findings);
    if (isActive()) showPanel('problems', { gently: true });
  }
  setChecked(jobPath, undefined);
  onProgress({ phase: 'building' });
  setJobProblems(jobPath, 'check', []);
  showPanel('check');

  const timeout = Math.min(request.timeout! * CHECK_TIME_FACTOR, MAX_TIMEOUT_SECONDS);
  const asked = { ...request, timeout, quick };
  const report = await call('job.check', asked, { signal, onProgress }).catch(refusal);
  useCheck.setState({ underWay: undefined });
  setChecked(jobPath, { report, texts });
  setJobProblems(jobPath, 'check', report.problems);
  if (report.problems.length && isActive()) showPanel('problems');
  return report;
}

let current = Promise.resolve();

export const startCheck = (quick: boolean): Promise<void> =>
  (current = startTask(async (request, signal, jobPath) =>
    summaryOf(await pass(request, quick, signal, jobPath)),
  ));

export async function switchToQuickPass(): Promise<void> {
  stopRun();
  await current;
  await startCheck(true);
}

const isBadAccess = ({ kind, line }: Problem) => kind === 'out-of-bounds' && !!line;

/** Most bad indices are in the first or the last work-group, so a quick pass goes first. */
export const findLine = (): Promise<void> =>
  (current = startTask(async (request, signal, jobPath) => {
    let report = await pass(request, true, signal, jobPath);
    if (report.leftOut.length && !report.stopped && !report.problems.some(isBadAccess)) {
      report = await pass(request, false, signal, jobPath);
    }
    const found = report.problems.find(isBadAccess) ?? report.problems.find(isFinding);
    if (found && !signal.aborted && jobPath === useJob.getState().jobPath) await reveal(found);
    return summaryOf(report);
  }));
