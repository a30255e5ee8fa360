import { baseName } from '../../shared/paths';
import type { JobRequest } from '../../shared/task';
import { getDocument, useDocuments } from '../documents/store';
import { isHeader, sourcesOf } from './active';
import { changedDataFile } from './data-files';

type Documents = Pick<ReturnType<typeof useDocuments.getState>, 'documents' | 'stamps'>;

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

const onceOpened = new WeakMap<object, Map<string, string>>();

/** The task read a header that was not open from the disk. It is noted as it is when first seen. */
function withLaterHeaders(texts: Record<string, string>, { documents }: Documents) {
  const known = onceOpened.get(texts) ?? new Map(Object.entries(texts));
  onceOpened.set(texts, known);
  for (const { path, savedText } of Object.values(documents)) {
    if (known.has(path) || !isHeader(path)) continue;
    if ([...known.values()].some((text) => text.includes(baseName(path))))
      known.set(path, savedText);
  }
  return [...known];
}

/** What is no longer as a task was given it: "The job" for an open file, or a data file's name. */
function changedSince(texts: JobRequest['texts'], state: Documents): string | undefined {
  if (!texts) return undefined;
  const differs = ([path, text]: [string, string]) =>
    (state.documents[path]?.text ?? text) !== text;
  if (withLaterHeaders(texts, state).some(differs)) return 'The job';
  const data = changedDataFile(texts, state.stamps);
  return data && baseName(data);
}

/** Whether an open file or a data file is no longer as a task was given it. */
export const editedSince = (texts: JobRequest['texts'], state: Documents): boolean =>
  !!changedSince(texts, state);

/** The subject of a sentence that goes on "has changed since", if anything has. */
export const useChangedSince = (texts: JobRequest['texts']): string | undefined =>
  useDocuments((state) => changedSince(texts, state));

/** Follows a figure that was found for an earlier text. */
export const OUT_OF_DATE = ' (out of date)';

export const useEditedSince = (texts: JobRequest['texts']): boolean =>
  useDocuments((state) => editedSince(texts, state));
