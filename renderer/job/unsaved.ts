import { isJobFile } from '../../shared/job/schema';
import { hasTab, isDirty, type TextDocument } from '../documents/store';
import { openJobs, sourcesOf } from './active';

/** The jobs of a source that have no tab of their own. The source's tab stands for them. */
export const jobsBehind = (path: string): TextDocument[] =>
  openJobs().filter((job) => !hasTab(job.path) && sourcesOf(job).includes(path));

/** Whether some tab stands for a document, not counting the tab of `closing`. */
export function isInSight(document: TextDocument, closing?: string): boolean {
  const paths = [document.path, ...(isJobFile(document.path) ? sourcesOf(document) : [])];
  return paths.some((path) => path !== closing && hasTab(path));
}

export const hasUnsavedJob = (path: string): boolean => jobsBehind(path).some(isDirty);

/** In this order a job needs no tab, since its source has one by then. */
export const sourcesFirst = <File extends { path: string }>(files: readonly File[]): File[] =>
  [...files].sort((a, b) => +isJobFile(a.path) - +isJobFile(b.path));
