import type { FileOptions } from '../../shared/job/schema';
import type { Fix, JobEdit, JobPath, ProblemDetails } from '../../shared/problem';

/** How a job wants a file read, and where to say what is doubtful about it. */
export interface Reading extends FileOptions {
  /** Of the object in the job that names the file. */
  readonly path: JobPath;
  warn(message: string, details?: ProblemDetails): void;
  /** The edit that gives a buffer with one axis another length, where the job has one. */
  resize?(length: number): JobEdit;
}

/** A file that is misread as an expectation gives a mismatch, and so can't go unnoticed. */
export const isExpectation = ({ path }: Reading): boolean => path[0] === 'expect';

/** The fix that sets options of the file. An `undefined` one is removed. */
export const optionFix = (
  { path }: Pick<Reading, 'path'>,
  title: string,
  options: FileOptions,
  ...more: JobEdit[]
): Fix => ({
  title,
  job: [
    ...Object.entries(options).map(([key, value]) => ({ path: [...path, key], value })),
    ...more,
  ],
});

/** More would bury the message. */
export const MAX_FIXES = 12;
