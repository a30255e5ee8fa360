import { subjectOf } from '../../shared/trace/file';
import { useJob } from '../job/store';
import { Banner } from '../ui/Banner';
import { useRun } from './store';

/** What to say over a view of the run of `path`, if another job is in front. */
export function useOtherJobNote(path: string | undefined): string | undefined {
  const jobPath = useJob((job) => job.jobPath);
  if (!path || !jobPath || path === jobPath) return undefined;
  return `This is the run of ${subjectOf(path)}. Press Run for ${subjectOf(jobPath)}.`;
}

export function OtherJobBanner() {
  const note = useOtherJobNote(useRun((run) => run.jobPath));
  return note && <Banner>{note}</Banner>;
}

/** Whether the last run was of the job in front. */
export function useHasRun(): boolean {
  const jobPath = useJob((job) => job.jobPath);
  return useRun((run) => !!run.report && run.jobPath === jobPath);
}
