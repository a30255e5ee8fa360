import { resolve, basename } from 'node:path';
import { formatOf, type DataFormat } from '../../../shared/data/formats';
import type { SavedData } from '../../../shared/data/model';
import type { BufferRef, Page, PageRequest } from '../../../shared/results/model';
import type { AnswerTo, Query } from '../../../shared/results/queries';
import type { TaskContext } from '../../../shared/task';
import { checkWritable, writeInWorker } from '../../data/files';
import type { Engine } from '../../pipeline';
import type * as Methods from './worker/methods';

export async function readPage(
  engine: Engine,
  request: PageRequest,
  context?: TaskContext,
): Promise<Page> {
  const { worker, options } = engine.results.holderOf(request, context);
  return worker.typed<typeof Methods>().call('page', request, options);
}

/**
 * Answers a query about a buffer. The worker does it in short turns, so that pages and runs get
 * theirs in between. Progress is the share that is done.
 */
export async function askResult<Q extends Query>(
  engine: Engine,
  query: Q,
  { signal, onProgress }: TaskContext<number> = {},
): Promise<AnswerTo<Q>> {
  for (;;) {
    const { worker, options } = engine.results.holderOf(query, { signal });
    const turn = await worker.typed<typeof Methods>().call('query', query, options);
    if ('answer' in turn) return turn.answer as AnswerTo<Q>;
    onProgress?.(turn.done);
  }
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
  const { worker, options } = engine.results.holderOf(request, context);
  const client = worker.typed<typeof Methods>();
  return writeInWorker(path, (partialName) => {
    const save = (there: string) =>
      client.call('save', { ...request, path: there, format, partialName }, options);
    return worker.host.fetchFile(path, save, context?.signal);
  });
}
