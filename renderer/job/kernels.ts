import type { ListedDevice } from '../../shared/device/model';
import type { KernelInfo } from '../../shared/kernel';
import type { InspectReport, JobRequest } from '../../shared/task';
import { mapByPath } from '../documents/moves';
import { getDocument, isDirty, updateDocument } from '../documents/store';
import { attempt } from '../workbench/notices';
import { activeJob, isBlank } from './active';
import { useJob } from './store';
import { codeOf } from './strings';

export interface KernelChange {
  readonly jobPath: string;
  /** The job's source that was last in front, as a job names it. */
  readonly source: string | undefined;
  /** The OpenCL C of that source as it was built, which the editor may since have left behind. */
  readonly sourceText: string;
  readonly kernels: readonly KernelInfo[];
  /** What this job's kernels were before. Absent the first time. */
  readonly previous: readonly KernelInfo[] | undefined;
  readonly device: ListedDevice | undefined;
}

const known = mapByPath<readonly KernelInfo[]>();
const listeners: ((change: KernelChange) => void)[] = [];

/** From the job's last build that had any. */
export const kernelsOf = (jobPath = ''): readonly KernelInfo[] | undefined => known.get(jobPath);

export function forgetClosedJobs(): void {
  for (const path of known.keys()) if (!getDocument(path)) known.delete(path);
}

/**
 * Calls `listener` when a build finds other kernels than the last, or the job is still empty.
 * An edit that it makes to the job at once is in time for a run that waits on that build.
 */
export const onKernelsChanged = (listener: (change: KernelChange) => void): void =>
  void listeners.push(listener);

export function announceKernels(
  { build, device }: InspectReport,
  texts: JobRequest['texts'],
): void {
  const kernels = build?.kernels ?? [];
  const job = activeJob();
  // A source with no kernel is on its way to being another: the job should survive that.
  if (!job || !kernels.length) return;
  const previous = known.get(job.path);
  known.set(job.path, kernels);
  if (!isBlank(job) && JSON.stringify(previous) === JSON.stringify(kernels)) return;

  const { sourcePath } = useJob.getState();
  const { source, text: sourceText = '' } = sourcePath
    ? codeOf(job, sourcePath, texts?.[sourcePath] ?? '')
    : {};
  const change = { jobPath: job.path, source, sourceText, kernels, previous, device };
  for (const listener of listeners) void attempt(() => listener(change));
  // What was inferred can be inferred again, so it is not unsaved work.
  if (!job.onDisk && !isDirty(job)) {
    updateDocument(job.path, { savedText: getDocument(job.path)!.text });
  }
}
