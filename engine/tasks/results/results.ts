import { fail } from '../../../shared/problem';
import {
  RESULTS_GONE,
  type BufferRef,
  type Page,
  type PageRequest,
} from '../../../shared/results/model';
import type { AnswerTo, Query } from '../../../shared/results/queries';
import type { TaskContext } from '../../../shared/task';
import type { Engine } from '../../pipeline/engine';
import type { Worker } from '../../supervisor/worker';
import type { MethodName, ParamsOf, ResultOf } from '../../worker/methods';

/** More than the workers keep between them. */
const REMEMBERED_RESULTS = 256;
const QUERY_TIMEOUT_SECONDS = 600;

export function rememberResult({ results }: Engine, resultId: string, worker: Worker): void {
  results.set(resultId, worker);
  if (results.size > REMEMBERED_RESULTS) results.delete(results.keys().next().value!);
}

/** Asks the worker that holds a run's buffers. Throws `ProblemError` if they are gone. */
export async function queryResult<Name extends MethodName>(
  engine: Engine,
  method: Name,
  params: ParamsOf<Name> & BufferRef,
  { signal }: TaskContext = {},
): Promise<ResultOf<Name>> {
  const worker = engine.results.get(params.resultId);
  if (!worker?.running) return fail('input', RESULTS_GONE);
  return worker.call(method, params, {
    signal,
    keepOnAbort: true,
    activity: `reading ${params.buffer}`,
    timeout: QUERY_TIMEOUT_SECONDS,
  });
}

export const readPage = (
  engine: Engine,
  request: PageRequest,
  context?: TaskContext,
): Promise<Page> => queryResult(engine, 'page', request, context);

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
    const turn = await queryResult(engine, 'query', query, { signal });
    if ('answer' in turn) return turn.answer as AnswerTo<Q>;
    onProgress?.(turn.done);
  }
}
