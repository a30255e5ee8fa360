import { basename, resolve } from 'node:path';
import type { DataDescription } from '../../../shared/data/model';
import type { TaskContext } from '../../../shared/task';
import type { Engine } from '../../pipeline';
import type * as Methods from './worker/methods';

const TIMEOUT_SECONDS = 600;

/**
 * In a worker of its own, as a table must be read to its end. Throws `ProblemError`, but with
 * `lenient` not for a table that a job's options may yet read.
 */
export function describeData(
  engine: Engine,
  path: string,
  { signal, lenient }: TaskContext & { lenient?: boolean } = {},
): Promise<DataDescription> {
  const worker = engine.worker({}, 'data').typed<typeof Methods>();
  const options = { signal, activity: `reading ${basename(path)}`, timeout: TIMEOUT_SECONDS };
  return worker.call('describeFile', { path: resolve(path), lenient }, options);
}
