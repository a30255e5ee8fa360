import { isFinding } from '../../shared/check/model';
import { useDocuments } from '../documents/store';
import { editedSince } from '../job/edited';
import { useJob } from '../job/store';
import { setProblems, useProblems } from '../problems/store';
import { useRun } from '../run/store';
import { useCheck } from './store';

const isOutdated = () => editedSince(useCheck.getState().texts, useDocuments.getState());

function forget(): void {
  useCheck.setState({ report: undefined });
  setProblems('check', []);
}

/** Findings outlast edits, so that they can be mended one by one, but not the run that follows. */
export function followJob(): void {
  useJob.subscribe((now, before) => now.jobPath !== before.jobPath && forget());
  useRun.subscribe((now, before) => now.report !== before.report && isOutdated() && forget());
  useDocuments.subscribe(() => {
    const problems = useProblems.getState().bySource.check ?? [];
    if (!problems.every(isFinding) && isOutdated())
      setProblems('check', problems.filter(isFinding));
  });
}
