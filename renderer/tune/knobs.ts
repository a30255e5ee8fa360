import { ProblemError } from '../../shared/problem';
import { useDocuments } from '../documents/store';
import { editedSince } from '../job/edited';
import { useJob } from '../job/store';
import { applyFix } from '../problems/fix';
import { createTask } from '../tasks/create';

/** The macros that the active job could tune. */
export const [useKnobs, findKnobs] = createTask('tune.knobs');

const [useAdding, askToAdd] = createTask('tune.knobs');

/** The edits are worked out for the files as they are now. */
export async function addKnobs(names: readonly string[]): Promise<void> {
  const report = await askToAdd({ add: names.map((name) => ({ name })) });
  const { jobPath, texts } = useAdding.getState();
  if (!report || jobPath !== useJob.getState().jobPath) return;
  if (editedSince(texts, useDocuments.getState())) return addKnobs(names);
  if (!report.adding) throw new ProblemError(report.problems);
  await applyFix(report.adding);
}
