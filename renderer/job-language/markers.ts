import { parseJob } from '../../shared/job/parse';
import { ProblemError, type Problem } from '../../shared/problem';
import { useDocuments } from '../documents/store';
import { modelOf, rangeOf } from '../editor/models';
import { editor, MarkerSeverity } from '../editor/monaco';
import { nameProblems, withoutRepeats } from '../job-names/name-problems';
import { activeJob } from '../job/active';
import { useJob } from '../job/store';
import { useProblems } from '../problems/store';

const DEBOUNCE_MS = 200;

/** A file that does not fit the format is left to the build, which reports it. */
function misnamed(text: string, path: string): Problem[] {
  try {
    const { job, locate } = parseJob(text, path);
    const { kernels, build } = useJob.getState();
    // A kernel that the driver refused is in the program, but not in this list.
    const found = nameProblems({ job, kernels: build?.refused ? [] : kernels });
    return withoutRepeats(found, useProblems.getState().problems).map(locate);
  } catch (error) {
    if (error instanceof ProblemError) return [];
    throw error;
  }
}

function drawMarkers(): void {
  const job = activeJob();
  const model = modelOf(job?.path);
  if (!job || !model || useDocuments.getState().active !== job.path) return;
  const markers = misnamed(job.text, job.path).map((problem) => ({
    ...rangeOf(model, problem),
    severity: MarkerSeverity.Error,
    message: problem.message,
  }));
  editor.setModelMarkers(model, 'job-names', markers);
}

/** Underlines, in the job file in front, the wrong names that only a run would report. */
export function followNames(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const schedule = () => {
    clearTimeout(timer);
    timer = setTimeout(drawMarkers, DEBOUNCE_MS);
  };
  for (const store of [useDocuments, useJob, useProblems]) store.subscribe(schedule);
  schedule();
}
