import { formatPath, type JobPath } from '../problem';
import { valueAt } from './json';
import { printInline } from './print';
import type { Job } from './schema';

/** Why an inferred job has the value at `path`. */
export interface Guess {
  readonly path: JobPath;
  readonly reason: string;
}

/** A job of one launch that nobody wrote. */
export interface Inferred {
  readonly job: Job;
  readonly guesses: readonly Guess[];
}

/** What a value of a job with one launch is called: `global size`, `shape of src`. */
export function subjectOf(path: JobPath): string {
  const [table, name, key, ...rest] = path;
  if (table === 'params') return String(name);
  if (table === 'defines') return `define ${name}`;
  if (table === 'buffers') return `${key === 'init' ? 'contents' : key} of ${name}`;
  if (key === 'args') return formatPath(rest);
  return key === 'offset' ? 'global offset' : `${key} size`;
}

/** A guessed value, as one would say it. */
export function guessedText(job: Job, path: JobPath): string {
  const value = valueAt(job, path);
  const said = (part: unknown) => printInline(part).replaceAll('"', '');
  if (path[0] !== 'buffers' || path[2] !== 'init') return said(value);
  const { random, expr, fill, values } = (value ?? {}) as Record<string, unknown>;
  return Array.isArray(random)
    ? `random in [${random.join(', ')})`
    : said(expr ?? fill ?? values ?? 0);
}
