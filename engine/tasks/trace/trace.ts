import { basename, resolve } from 'node:path';
import { fail } from '../../../shared/problem';
import type { TaskContext } from '../../../shared/task';
import type { OpenProgress, Recording, TraceOrigin } from '../../../shared/trace/file';
import { checkWritable, writeInWorker } from '../../data/files';
import type { Engine } from '../../pipeline';
import type * as Methods from './worker/methods';

const TIMEOUT_SECONDS = 3600;

const workerOf = (engine: Engine) => engine.worker({}, 'trace').typed<typeof Methods>();

/**
 * Reads a trace file in a worker of its own. Its events arrive as progress, for `joinTraces`.
 * Throws `ProblemError`.
 */
export function openTrace(
  engine: Engine,
  path: string,
  context: TaskContext<OpenProgress>,
): Promise<TraceOrigin> {
  const options = { ...context, activity: `reading ${basename(path)}`, timeout: TIMEOUT_SECONDS };
  return workerOf(engine).call('readTrace', { path: resolve(path) }, options);
}

/** Refuses a file that a trace can't, or must not, be saved to. Worth calling before a long run. */
export function checkTraceTarget(path: string, source?: string): void {
  if (source && resolve(source) === resolve(path)) {
    fail('input', `The trace would replace ${source}, which it is made from. Give another name.`);
  }
  if (/\.(clwb\.json|cl|h|gz)$/i.test(path)) {
    fail('input', `${basename(path)} is no name for a trace. Give a .json or a .csv file.`);
  }
  checkWritable(resolve(path));
}

/** Gives the file's size. Throws `ProblemError`. */
export function saveTrace(
  engine: Engine,
  path: string,
  recording: Recording,
  { signal }: TaskContext = {},
): Promise<number> {
  checkTraceTarget(path);
  const options = { signal, activity: `writing ${basename(path)}`, timeout: TIMEOUT_SECONDS };
  return writeInWorker(resolve(path), (partialName) =>
    workerOf(engine).call('writeTrace', { path: resolve(path), recording, partialName }, options),
  );
}
