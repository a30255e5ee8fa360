import { create } from 'zustand';
import { CHECK_TIME_FACTOR, isFinding } from '../../shared/check/model';
import { describeProgress } from '../../shared/check/wording';
import { plural } from '../../shared/format';
import type { Problem } from '../../shared/problem';
import { MAX_TIMEOUT_SECONDS } from '../../shared/task';
import { onMoved, withMovedKey } from '../documents/moves';
import { setJobProblems } from '../job/problems';
import { useJob } from '../job/store';
import { createTask, type UnderWay, type TaskState } from '../tasks/create';
import { showPanel } from '../workbench/layout';

/** Each job's last check. One can take minutes, so a look at another job must not lose it. */
export const useChecked = create<Readonly<Record<string, TaskState<'job.check'> | undefined>>>(
  () => ({}),
);

onMoved((from, to) =>
  useChecked.setState((byJob) => {
    const checks = Object.entries(withMovedKey(byJob, from, to)).map(([jobPath, check]) => [
      jobPath,
      check && { ...check, texts: withMovedKey(check.texts ?? {}, from, to) },
    ]);
    return Object.fromEntries(checks);
  }, true),
);

export function forgetCheck(jobPath: string): void {
  useChecked.setState({ [jobPath]: undefined });
  setJobProblems(jobPath, 'check', []);
}

function listFindings(jobPath: string | undefined, found: readonly Problem[], gently: boolean) {
  setJobProblems(jobPath, 'check', found);
  if (found.length && jobPath === useJob.getState().jobPath) showPanel('problems', { gently });
}

export const describeCheck = ({ progress, request }: UnderWay<'job.check'>): string =>
  describeProgress(progress ?? { phase: 'building' }, !!request.quick);

export const [useCheck, startCheck] = createTask('job.check', {
  complete: ({ timeout }) => ({
    timeout: Math.min(timeout! * CHECK_TIME_FACTOR, MAX_TIMEOUT_SECONDS),
  }),
  panel: 'check',
  onStart: ({ jobPath }) => forgetCheck(jobPath!),
  merge: (progress, earlier) => ({ ...earlier, ...progress }),
  onProgress: ({ findings }, { jobPath }) => findings && listFindings(jobPath, findings, true),
  activity: describeCheck,
  ownProblems: true,
  onReport(report, { jobPath, texts }) {
    useChecked.setState({ [jobPath!]: { report, texts } });
    listFindings(jobPath, report.problems, false);
  },
  outcome({ problems, leftOut }) {
    const found = problems.filter(isFinding).length;
    if (found) return { tone: 'failed', text: plural(found, 'finding') };
    return leftOut.length ? 'No finding in what was checked' : 'No finding';
  },
});
