import type { JobRequest } from '../../shared/task';
import { useDocuments } from '../documents/store';

type Documents = Pick<ReturnType<typeof useDocuments.getState>, 'documents'>;

/** Whether an open file is no longer as a task was given it. */
export const editedSince = (texts: JobRequest['texts'], { documents }: Documents): boolean =>
  Object.entries(texts ?? {}).some(([path, text]) => (documents[path]?.text ?? text) !== text);

export const useEditedSince = (texts: JobRequest['texts']): boolean =>
  useDocuments((state) => editedSince(texts, state));
