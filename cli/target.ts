import { resolve } from 'node:path';
import { checkWritable } from '../engine/data/files';
import { fail } from '../shared/problem';

const SOURCE_NAME = /\.(clwb\.json|cl|h)$/i;

/** Refuses a file that `option` can't write, or whose name is that of the user's own work. */
export function checkTarget(option: string, path: string | undefined, subject: string): void {
  if (path === undefined) return;
  if (SOURCE_NAME.test(path) || resolve(path) === resolve(subject)) {
    fail('input', `${path} is the name of a job or a source, so ${option} will not write it.`);
  }
  checkWritable(path);
}
