import type { ColumnUse } from '../../shared/data/preview';
import { formatCount, formatShape } from '../../shared/format';
import type { FileOptions } from '../../shared/job/schema';
import type { Fix, JobEdit, JobPath, ProblemDetails } from '../../shared/problem';

/** How a job wants a file read, and where to say what is doubtful about it. */
export interface Reading extends FileOptions {
  /** Of the object in the job that names the file. */
  readonly path: JobPath;
  warn(message: string, details?: ProblemDetails): void;
  /** The edits that give the buffer another shape, if it can have that. */
  resize?(shape: readonly number[]): JobEdit[] | undefined;
  /** Told which columns or fields are read, and where they go. */
  onColumns?(uses: readonly ColumnUse[]): void;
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

/**
 * The fix that gives a buffer another shape, after `first` has set options of the file. None where
 * the job can't be resized. Its title says whether params change, and so the launch with them.
 */
export function resizeFixes(
  reading: Pick<Reading, 'path' | 'resize'>,
  name: string,
  shape: readonly number[],
  first?: { readonly title: string; readonly options: FileOptions },
): Fix[] {
  const edits = shape.includes(0) ? undefined : reading.resize?.(shape);
  if (!edits?.length) return edits && first ? [optionFix(reading, first.title, first.options)] : [];
  const params = edits.filter(({ path }) => path[0] === 'params');
  const size = shape.length > 1 ? formatShape(shape) : `${formatCount(shape[0]!)} long`;
  const how = params.length
    ? params.map(({ path, value }) => `${path[1]} = ${String(value)}`).join(', ')
    : 'this buffer only';
  const title = `${first ? `${first.title}, and make` : 'Make'} ${name} ${size} (${how})`;
  return [optionFix(reading, title, first?.options ?? {}, ...edits)];
}

/** More would bury the message. */
export const MAX_FIXES = 12;
