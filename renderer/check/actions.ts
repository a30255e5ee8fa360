import { isFinding } from '../../shared/check/model';
import type { Problem } from '../../shared/problem';
import { reveal } from '../documents/store';
import { useJob } from '../job/store';
import { stopTask, useTurn } from '../tasks/turns';
import { startCheck } from './store';

export async function switchToQuickPass(): Promise<void> {
  await stopTask();
  await startCheck({ quick: true });
}

const isBadAccess = ({ kind, line }: Problem) => kind === 'out-of-bounds' && !!line;

/** The user has neither stopped the last pass nor turned to another job. */
function stillWanted(): boolean {
  const { outcome } = useTurn.getState();
  return outcome?.tone !== 'stopped' && outcome?.jobPath === useJob.getState().jobPath;
}

/** Most bad indices are in the first or the last work-group, so a quick pass goes first. */
export async function findLine(): Promise<void> {
  let report = await startCheck({ quick: true });
  if (report?.leftOut.length && !report.problems.some(isBadAccess) && stillWanted()) {
    report = await startCheck();
  }
  const found = report?.problems.find(isBadAccess) ?? report?.problems.find(isFinding);
  if (found && stillWanted()) await reveal(found);
}
