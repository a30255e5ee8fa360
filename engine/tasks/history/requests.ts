import { basename, dirname, join } from 'node:path';
import { splitSourceName } from '../../../shared/embedded/names';
import { JOB_SUFFIX } from '../../../shared/job/schema';
import { withSuffix } from '../../../shared/paths';
import { fail } from '../../../shared/problem';
import type { JobRequest } from '../../../shared/task';
import type { HistoryFolder } from './folder';

export const overridesOf = ({ file, set = {}, kernel, options }: JobRequest): string[] => [
  ...(splitSourceName(file).name ? [basename(file)] : []),
  ...Object.entries(set).map(([name, value]) => `--set ${name}=${value}`),
  ...(kernel ? [`--kernel ${kernel}`] : []),
  ...(options ? [`--options ${options}`] : []),
];

/** What runs an entry again: its texts and its overrides. Data files are read as they are now. */
export function requestOf(folder: HistoryFolder, id: number): JobRequest {
  const { overrides } = folder.entry(id);
  const texts = folder.version(id);
  const valuesOf = (flag: string) =>
    overrides.filter((word) => word.startsWith(flag)).map((word) => word.slice(flag.length));
  const string = overrides.find((word) => !word.startsWith('--'));
  const paths = Object.keys(texts);
  const file =
    paths.find((path) => path === folder.job) ??
    (string && join(dirname(folder.job), string)) ??
    paths.find((path) => withSuffix(path, JOB_SUFFIX) === folder.job) ??
    fail('input', `Entry ${id} holds no job.`);
  return {
    file,
    texts,
    set: Object.fromEntries(valuesOf('--set ').map((pair) => pair.split(/=(.*)/s, 2))),
    kernel: valuesOf('--kernel ')[0],
    options: valuesOf('--options ')[0],
  };
}
