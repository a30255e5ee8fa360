import type { Job } from '../job/schema';

/** Under these keys stand the user's own names, among which "file" means nothing special. */
const USER_KEYS = new Set(['args', 'values', 'fill', 'params', 'defines', 'tune']);
const NAMED_ENTRIES = new Set(['buffers', 'expect']);

function renamed(value: unknown, rename: (name: string) => string, named = false): unknown {
  if (typeof value !== 'object' || !value) return value;
  if (Array.isArray(value)) return value.map((item) => renamed(item, rename));
  const entry = ([key, item]: [string, unknown]) => {
    if (named) return [key, renamed(item, rename)];
    if (key === 'file' && typeof item === 'string') return [key, rename(item)];
    return [key, USER_KEYS.has(key) ? item : renamed(item, rename, NAMED_ENTRIES.has(key))];
  };
  return Object.fromEntries(Object.entries(value).map(entry));
}

/** The same job with other names for its data files. */
export const renameDataFiles = (job: Job, rename: (name: string) => string): Job =>
  renamed(job, rename) as Job;

/** Every data file that the job reads, as the job spells it. */
export function dataFilesOf(job: Job): string[] {
  const names = new Set<string>();
  renameDataFiles(job, (name) => (names.add(name), name));
  return [...names];
}
