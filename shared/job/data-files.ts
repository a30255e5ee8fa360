import type { JobPath } from '../problem';
import type { Job } from './schema';

/** Under these keys stand the user's own names, among which "file" means nothing special. */
const USER_KEYS = new Set(['args', 'values', 'fill', 'params', 'defines', 'tune', 'programs']);
const NAMED_ENTRIES = new Set(['buffers', 'expect']);

type Rename = (name: string, path: JobPath) => string;

function renamed(value: unknown, rename: Rename, path: JobPath, named = false): unknown {
  if (typeof value !== 'object' || !value) return value;
  if (Array.isArray(value)) return value.map((item, i) => renamed(item, rename, [...path, i]));
  const entry = ([key, item]: [string, unknown]) => {
    const inner = [...path, key];
    if (named) return [key, renamed(item, rename, inner)];
    if (key === 'file' && typeof item === 'string') return [key, rename(item, inner)];
    return [key, USER_KEYS.has(key) ? item : renamed(item, rename, inner, NAMED_ENTRIES.has(key))];
  };
  return Object.fromEntries(Object.entries(value).map(entry));
}

/** The same job with other names for its data files. */
export const renameDataFiles = (job: Job, rename: Rename): Job => renamed(job, rename, []) as Job;

/** Every data file that the job reads, as the job spells it, and where it first names it. */
export function dataFilesOf(job: Job): Map<string, JobPath> {
  const files = new Map<string, JobPath>();
  renameDataFiles(job, (name, path) => {
    if (!files.has(name)) files.set(name, path);
    return name;
  });
  return files;
}
