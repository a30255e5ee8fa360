import { useChangedSince } from '../job/edited';
import { jobLabel } from '../job/label';
import { useJob } from '../job/store';
import { Banner } from '../ui/Banner';
import { useRun } from './store';

/** What to say over a view of the last run, of `path`, if that is not what Run would do now. */
export function useRunCaveat(path: string | undefined): string | undefined {
  const jobPath = useJob((job) => job.jobPath);
  const changed = useChangedSince(useRun((run) => run.texts));
  const running = useRun((run) => !!run.underWay);
  const device = useJob((job) => job.device);
  const ranOn = useRun((run) => run.report?.device);
  if (!path || !jobPath) return undefined;
  if (path !== jobPath) {
    const [ran, shown] = [path, jobPath].map((job) => jobLabel(job, [path, jobPath]));
    return `This is the run of ${ran}. Press Run for ${shown}.`;
  }
  if (running) return undefined;
  if (changed) return `${changed} has changed since this run.`;
  const elsewhere = ranOn && device && ranOn.key !== device.key;
  return elsewhere ? `This is the run on ${ranOn.name}, not on the device now chosen.` : undefined;
}

export function RunBanner() {
  const note = useRunCaveat(useRun((run) => run.jobPath));
  return note && <Banner>{note}</Banner>;
}

/** Whether the last run was of the job in front. */
export function useHasRun(): boolean {
  const jobPath = useJob((job) => job.jobPath);
  return useRun((run) => !!run.report && run.jobPath === jobPath);
}
