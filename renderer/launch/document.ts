import { applyJobEdits } from '../../shared/job/edit';
import { Reconciler } from '../../shared/job/reconcile';
import { directoryOf, relativePath } from '../../shared/paths';
import type { JobEdit, JobPath, Problem } from '../../shared/problem';
import { editDocument, getDocument } from '../documents/store';
import { onReflected, type Reflection, useJob } from '../job/store';
import { useProblems } from '../problems/store';

const reconcilers = new Map<string, Reconciler>();
/** The job's text when each problem was reported. */
const reportedFor = new WeakMap<Problem, string | undefined>();

function reconcilerOf(jobPath: string): Reconciler {
  if (!reconcilers.has(jobPath)) reconcilers.set(jobPath, new Reconciler());
  return reconcilers.get(jobPath)!;
}

function rewriteJob(rewrite: (text: string, jobPath: string) => string): void {
  const { jobPath } = useJob.getState();
  const document = jobPath && getDocument(jobPath);
  if (document) editDocument(jobPath, rewrite(document.text, jobPath));
}

export const editJob = (...edits: JobEdit[]): void =>
  rewriteJob((text) => applyJobEdits(text, edits));

export const chooseKernel = (path: JobPath, name: string): void =>
  rewriteJob((text, jobPath) => reconcilerOf(jobPath).choose(text, path, name));

/** Whether a problem is about this very text, and so has not been edited away. */
export const concerns = (problem: Problem, text: string): boolean =>
  reportedFor.get(problem) === text;

function reconcile(reflection: Reflection): void {
  const { jobPath, sourcePath, sourceText, kernels, previous, device } = reflection;
  const job = getDocument(jobPath);
  if (!job || !device) return;
  if (!previous) reconcilers.delete(jobPath);
  const sources = sourcePath ? [relativePath(directoryOf(jobPath), sourcePath)] : [];
  if (!sourcePath && !job.text.trim()) return;
  const build = { sources, sourceText, kernels, device };
  editDocument(jobPath, reconcilerOf(jobPath).rebuilt(job.text, build));
}

export function followJob(): void {
  onReflected(reconcile);
  useProblems.subscribe(({ problems }) => {
    const text = getDocument(useJob.getState().jobPath ?? '')?.text;
    for (const problem of problems) if (!reportedFor.has(problem)) reportedFor.set(problem, text);
  });
}
