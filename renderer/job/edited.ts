import { baseName } from '../../shared/paths';
import type { JobRequest } from '../../shared/task';
import { getDocument, useDocuments } from '../documents/store';
import { isHeader, sourcesOf } from './active';

type Documents = Pick<ReturnType<typeof useDocuments.getState>, 'documents'>;

/** A request has every open source. These are the ones that its job may depend on. */
export function ownTexts({ texts = {} }: JobRequest, jobPath: string): JobRequest['texts'] {
  const job = getDocument(jobPath);
  const own = new Set([
    jobPath,
    ...(job ? sourcesOf(job) : []),
    ...Object.keys(texts).filter(isHeader),
  ]);
  for (const path of own) {
    for (const other in texts) if (texts[path]?.includes(baseName(other))) own.add(other);
  }
  return Object.fromEntries(Object.entries(texts).filter(([path]) => own.has(path)));
}

/** Whether an open file is no longer as a task was given it. */
export const editedSince = (texts: JobRequest['texts'], { documents }: Documents): boolean =>
  Object.entries(texts ?? {}).some(([path, text]) => (documents[path]?.text ?? text) !== text);

export const useEditedSince = (texts: JobRequest['texts']): boolean =>
  useDocuments((state) => editedSince(texts, state));
