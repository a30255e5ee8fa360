import type { DebugView, Row, ValueQuery, ViewQuery } from '../../../shared/debug/view';
import type { TaskContext } from '../../../shared/task';
import type { Engine } from '../../pipeline';
import { RECORD_GONE } from './symbols';
import type * as Methods from './worker/methods';

function holderOf(engine: Engine, resultId: string, context?: TaskContext) {
  const { worker, options } = engine.results.holderOf(
    { resultId, buffer: 'the record' },
    context,
    RECORD_GONE,
  );
  return { client: worker.typed<typeof Methods>(), options };
}

/** Makes a move in a record, and describes where that leads. Throws `ProblemError`. */
export async function viewRecord(
  engine: Engine,
  query: ViewQuery,
  context?: TaskContext,
): Promise<DebugView> {
  const { client, options } = holderOf(engine, query.recordId, context);
  return client.call('viewRecord', query, options);
}

export async function valueInRecord(
  engine: Engine,
  query: ValueQuery,
  context?: TaskContext,
): Promise<Row> {
  const { client, options } = holderOf(engine, query.recordId, context);
  return client.call('valueInRecord', query, options);
}
