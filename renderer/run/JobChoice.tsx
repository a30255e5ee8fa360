import { ChevronDown } from 'lucide-react';
import { useShallow } from 'zustand/shallow';
import { isJobFile, JOB_SUFFIX } from '../../shared/job/schema';
import { baseName, withSuffix } from '../../shared/paths';
import { useDocuments } from '../documents/store';
import { chooseJob, jobsUsing, openJobs, sourcesOf } from '../job/active';
import { jobLabel } from '../job/label';
import { useJob } from '../job/store';
import { Button } from '../ui/Button';
import { showMenu } from '../ui/Menu';
import { attempt } from '../workbench/notices';
import './run.css';

/** The jobs that Run could mean with this file in front. None if the file leaves no doubt. */
function candidatesFor(path: string | undefined): string[] {
  if (!path || isJobFile(path)) return [];
  const owners = openJobs().filter((job) => sourcesOf(job).includes(path));
  const jobs = (owners.length ? owners : openJobs()).map((job) => job.path);
  const namesakes = [withSuffix(path, JOB_SUFFIX), path + JOB_SUFFIX];
  return owners.length === 1 && namesakes.includes(jobs[0]!) ? [] : jobs;
}

/** Names the job that Run and the other tasks take, where the tab in front does not. */
export function JobChoice() {
  const jobPath = useJob((job) => job.jobPath);
  const jobs = useDocuments(useShallow(({ active }) => candidatesFor(active)));
  if (!jobPath || !jobs.includes(jobPath)) return null;

  async function offer(button: Element) {
    const front = useDocuments.getState().active!;
    const users = await jobsUsing(front);
    const itemOf = (job: string) => ({
      title: jobLabel(job, jobs),
      detail: users.includes(job) ? `uses ${baseName(front)}` : undefined,
      checked: job === jobPath,
      run: () => chooseJob(job),
    });
    showMenu(button, [users.map(itemOf), jobs.filter((job) => !users.includes(job)).map(itemOf)]);
  }
  const label = jobLabel(jobPath, jobs);
  return (
    <Button
      variant="quiet"
      className="job-choice"
      aria-label={`Job to run: ${label}`}
      aria-haspopup="menu"
      title={`The job that runs is ${jobPath}`}
      onClick={({ currentTarget }) => void attempt(() => offer(currentTarget))}
    >
      <span className="ellipsis">{label}</span>
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
}
