import { dirname, resolve } from 'node:path';
import type { PreviewRequest } from '../../../shared/data/preview';
import { valueAt } from '../../../shared/job/json';
import { parseJob } from '../../../shared/job/parse';
import type { Expectation } from '../../../shared/job/schema';
import { fail, formatPath } from '../../../shared/problem';

/** What a preview is of: the job, the part of it that names a data file, and that file's path. */
export function siteOf({ file, text, path }: PreviewRequest) {
  const { job } = parseJob(text, file);
  const spec = Object(valueAt(job, path)) as Expectation;
  if (typeof spec.file !== 'string') return fail('input', `${formatPath(path)} names no file.`);
  return { job, spec, name: spec.file, dataPath: resolve(dirname(file), spec.file) };
}
