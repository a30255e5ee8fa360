import { isFinding } from '../../shared/check/model';
import { getDocument, useDocuments } from '../documents/store';
import { editedSince } from '../job/edited';
import { useJob } from '../job/store';
import { setProblems, useProblems } from '../problems/store';
import { useRun } from '../run/store';
import { useChecked, forgetCheck } from './store';

const isOutdated = (jobPath = '') =>
  editedSince(useChecked.getState()[jobPath]?.texts, useDocuments.getState());

/** Findings outlast edits, so that they can be mended one by one, but not the run that follows. */
export function followJob(): void {
  useRun.subscribe(({ report, jobPath }, before) => {
    if (jobPath && report !== before.report && isOutdated(jobPath)) forgetCheck(jobPath);
  });
  useDocuments.subscribe(() => {
    for (const [path, checked] of Object.entries(useChecked.getState())) {
      if (checked && !getDocument(path)) forgetCheck(path);
    }
    const problems = useProblems.getState().bySource.check ?? [];
    if (!problems.every(isFinding) && isOutdated(useJob.getState().jobPath))
      setProblems('check', problems.filter(isFinding));
  });
}
