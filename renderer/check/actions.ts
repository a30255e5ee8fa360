import { isFinding } from '../../shared/check/model';
import { isError, type Problem } from '../../shared/problem';
import { reveal } from '../documents/store';
import { useJob } from '../job/store';
import { stopTask, useTurn } from '../tasks/turns';
import { startCheck } from './store';

/** The simulator stands in where there is no Clang. */
export const checkOnDevice = (asked?: { quick: boolean }) =>
  startCheck({ ...asked, native: 'preferred' });

export async function switchToQuickPass(): Promise<void> {
  await stopTask();
  await startCheck({ quick: true });
}

/** What makes a run crash, hang, overrun or give a NaN. */
const isCause = (problem: Problem) =>
  isFinding(problem) &&
  isError(problem) &&
  /^(?:out-of-bounds|timeout|arithmetic)$/.test(problem.kind);

/** The user has neither stopped the last pass nor turned to another job. */
function stillWanted(): boolean {
  const { outcome } = useTurn.getState();
  return outcome?.tone !== 'stopped' && outcome?.jobPath === useJob.getState().jobPath;
}

/** Most mistakes show in a job's first passes, so a quick pass goes first. */
export async function findLine(): Promise<void> {
  let report = await checkOnDevice({ quick: true });
  if (report?.sampled && !report.problems.some(isCause) && stillWanted())
    report = await checkOnDevice();
  const found = report?.problems.find(isCause) ?? report?.problems.find(isFinding);
  if (found && stillWanted()) await reveal(found);
}
