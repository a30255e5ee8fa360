import { formatBytes } from '../../../shared/format';
import { withPlainLineEnds } from '../../../shared/history/diff';
import type { Restoration, Version } from '../../../shared/history/model';
import { LIMITS } from '../../../shared/limits';
import { fail } from '../../../shared/problem';
import type { JobRequest } from '../../../shared/task';
import type { Engine } from '../../pipeline';
import { Documents } from '../../source/documents';
import { fitsHistory, HistoryFolder } from './folder';
import { presentVersion } from './record';

/** Of those of `paths` that exist, saved or not. */
export function textsOf(paths: readonly string[], unsaved: JobRequest['texts']): Version {
  const documents = new Documents(unsaved);
  const existing = paths.filter((path) => documents.has(path));
  return Object.fromEntries(existing.map((path) => [path, documents.read(path)]));
}

/** Gives the texts that bring back an entry, once those that they replace are in the history. */
export function prepareRestore(engine: Engine, request: JobRequest, id: number): Restoration {
  const folder = new HistoryFolder(engine, request.file);
  const old = folder.version(id);
  // The job may be half typed, or no longer name a file that the restore replaces.
  const present = { ...presentVersion(request), ...textsOf(Object.keys(old), request.texts) };
  const differs = ([path, text]: [string, string]) =>
    !(path in present) || withPlainLineEnds(present[path]!) !== withPlainLineEnds(text);
  const files = Object.fromEntries(Object.entries(old).filter(differs));
  if (!Object.keys(files).length) return { files };
  if (!fitsHistory(present)) {
    const limit = formatBytes(LIMITS.historyTextBytes);
    fail('input', `Nothing was restored: the present files are over ${limit}, too large to keep.`);
  }
  return { files, keptIn: folder.add({ kind: 'kept', overrides: [] }, present).id };
}
