import { parse } from 'jsonc-parser';
import type { ListedDevice } from '../../shared/device/model';
import { applyJobEdits, formatJob } from '../../shared/job/edit';
import { inferJob } from '../../shared/job/infer';
import { parseJob } from '../../shared/job/parse';
import { JOB_VERSION, jobSchema, type Job } from '../../shared/job/schema';
import { directoryOf, relativePath } from '../../shared/paths';
import { fail, type JobEdit, type JobPath, type Problem } from '../../shared/problem';
import { mapByPath } from '../documents/moves';
import { editDocument, getDocument, type TextDocument } from '../documents/store';
import { activeJob, isBlank, sourcesOf } from '../job/active';
import { onKernelsChanged, type KernelChange } from '../job/kernels';
import { useJob } from '../job/store';
import { useProblems } from '../problems/store';
import { resetEdits } from './edits/inferred-edits';
import { Reconciler } from './edits/reconcile';
import { focusAt } from './focus';

const reconcilers = mapByPath<Reconciler>();
/** The device that each job's kernels were last found on. */
const devices = mapByPath<ListedDevice>();
/** The job's text when each problem was reported. */
const reportedFor = new WeakMap<Problem, string | undefined>();

export function reconcilerOf(jobPath: string): Reconciler {
  if (!reconcilers.has(jobPath)) reconcilers.set(jobPath, new Reconciler());
  return reconcilers.get(jobPath)!;
}

/** A source that has never built has no job yet, and may need a define or an option to get one. */
export function textOfJob(job: TextDocument): string {
  if (!isBlank(job)) return job.text;
  const sources = sourcesOf(job).map((source) => relativePath(directoryOf(job.path), source));
  return formatJob({ version: JOB_VERSION, sources, steps: [] });
}

export function currentJob(): Job {
  const job = activeJob() ?? fail('input', 'Open a kernel or a job first.');
  return parseJob(textOfJob(job), job.path).job;
}

export const relativeToJob = (path: string): string =>
  relativePath(directoryOf(activeJob()!.path), path);

export const deviceOfJob = (): ListedDevice | undefined => devices.get(activeJob()?.path ?? '');

export function rewriteJob(rewrite: (text: string, jobPath: string) => string): void {
  const job = activeJob();
  if (job) editDocument(job.path, rewrite(textOfJob(job), job.path));
}

export const editJob = (...edits: JobEdit[]): void =>
  rewriteJob((text) => applyJobEdits(text, edits));

/** A new define's value is only a guess, so its field gets the focus. */
export function applyJobFix(edits: readonly JobEdit[]): void {
  editJob(...edits);
  const define = edits.find(({ path }) => path[0] === 'defines');
  if (define) focusAt(define.path);
}

export const chooseKernel = (path: JobPath, name: string): void =>
  rewriteJob((text, jobPath) => reconcilerOf(jobPath).choose(text, path, name));

/** Whether a problem is about this very text, and so has not been edited away. */
export const concerns = (problem: Problem, text: string): boolean =>
  reportedFor.get(problem) === text;

/** The job, if all that it holds is what its first build needed. */
function jobWithoutSteps(text: string): Job | undefined {
  const job = jobSchema.safeParse(parse(text)).data;
  return job && !job.steps.length && !job.buffers ? job : undefined;
}

function reconcile(change: KernelChange): void {
  const { jobPath, source, sourceText, kernels, previous, device } = change;
  const job = getDocument(jobPath);
  if (!job || !device) return;
  devices.set(jobPath, device);
  if (!previous) reconcilers.delete(jobPath);
  const sources = source ? [source] : [];
  if (!source && !job.text.trim()) return;
  const build = { sources, sourceText, kernels, device };
  let text = reconcilerOf(jobPath).rebuilt(job.text, build);
  const waiting = !previous && !job.onDisk && jobWithoutSteps(text);
  if (waiting) {
    const inferred = reconcilerOf(jobPath).adopt(inferJob({ ...build, kernel: kernels[0]! }));
    text = applyJobEdits(text, resetEdits(waiting, inferred));
  }
  editDocument(jobPath, text);
}

export function followJob(): void {
  onKernelsChanged(reconcile);
  useProblems.subscribe(({ problems }) => {
    const text = getDocument(useJob.getState().jobPath ?? '')?.text;
    for (const problem of problems) if (!reportedFor.has(problem)) reportedFor.set(problem, text);
  });
}
