import { isFinding } from '../../shared/check/model';
import { getDocument, useDocuments } from '../documents/store';
import { editedSince } from '../job/edited';
import { setJobProblems } from '../job/problems';
import { useJob } from '../job/store';
import { setProblems, useProblems } from '../problems/store';
import { useRun } from '../run/store';
import { setChecked, useCheck } from './store';

const isOutdated = (jobPath = '') =>
  editedSince(useCheck.getState().byJob[jobPath]?.texts, useDocuments.getState());

function forget(jobPath: string): void {
  setChecked(jobPath, undefined);
  setJobProblems(jobPath, 'check', []);
}

/** Findings outlast edits, so that they can be mended one by one, but not the run that follows. */
export function followJob(): void {
  useRun.subscribe(({ report, jobPath }, before) => {
    if (jobPath && report !== before.report && isOutdated(jobPath)) forget(jobPath);
  });
  useDocuments.subscribe(() => {
    for (const [path, checked] of Object.entries(useCheck.getState().byJob)) {
      if (checked && !getDocument(path)) forget(path);
    }
    const problems = useProblems.getState().bySource.check ?? [];
    if (!problems.every(isFinding) && isOutdated(useJob.getState().jobPath))
      setProblems('check', problems.filter(isFinding));
  });
}
