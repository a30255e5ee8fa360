import { basename, resolve } from 'node:path';
import { formatOf, type DataFormat } from '../../../shared/data/formats';
import type { DataDescription, SavedData } from '../../../shared/data/model';
import type { BufferRef } from '../../../shared/results/model';
import type { TaskContext } from '../../../shared/task';
import { checkWritable } from '../../data/files';
import type { Engine } from '../../pipeline/engine';
import { queryResult } from '../results/results';

const DESCRIBE_TIMEOUT_SECONDS = 600;

/** In a worker of its own, as a table must be read to its end. Throws `ProblemError`. */
export function describeData(
  engine: Engine,
  path: string,
  { signal }: TaskContext = {},
): Promise<DataDescription> {
  return engine
    .worker({}, 'data')
    .call(
      'describeFile',
      { path: resolve(path) },
      { signal, activity: `reading ${basename(path)}`, timeout: DESCRIBE_TIMEOUT_SECONDS },
    );
}

export interface SaveTarget {
  readonly path: string;
  /** By default, what the path's extension says. */
  readonly format?: DataFormat;
}

/** Refuses a target that can't be saved to. Worth calling before a long run. */
export function checkSaveTarget({ path, format }: SaveTarget): Required<SaveTarget> {
  const target = { path: resolve(path), format: format ?? formatOf(basename(path)) };
  checkWritable(target.path);
  return target;
}

/** The one way from a run's buffer to a file. Throws `ProblemError`. */
export async function saveResult(
  engine: Engine,
  request: BufferRef & SaveTarget,
  context?: TaskContext,
): Promise<SavedData> {
  const { path, format } = checkSaveTarget(request);
  const host = engine.results.get(request.resultId)?.host ?? engine.local;
  const save = (there: string) =>
    queryResult(engine, 'save', { ...request, path: there, format }, context);
  return host.fetchFile(path, save, context?.signal);
}
