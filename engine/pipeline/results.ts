import { fail } from '../../shared/problem';
import { RESULTS_GONE, type BufferRef } from '../../shared/results/model';
import type { TaskContext } from '../../shared/task';
import type { Worker } from '../supervisor/worker';

/** More than the workers keep between them. */
const REMEMBERED_RESULTS = 256;
const QUERY_TIMEOUT_SECONDS = 600;

/** Which worker holds each run's buffers. */
export class ResultRegistry {
  private readonly holders = new Map<string, Worker>();

  add(resultId: string | undefined, worker: Worker): void {
    const { holders } = this;
    if (resultId) holders.set(resultId, worker);
    if (holders.size > REMEMBERED_RESULTS) holders.delete(holders.keys().next().value!);
  }

  /** The worker to ask about a buffer, and how. Throws `ProblemError` if the buffer is gone. */
  holderOf(
    { resultId, buffer }: BufferRef,
    { signal }: Pick<TaskContext, 'signal'> = {},
    gone = RESULTS_GONE,
  ) {
    const worker = this.holders.get(resultId);
    if (!worker?.running) return fail('input', gone);
    const activity = `reading ${buffer}`;
    return {
      worker,
      options: { signal, activity, keepOnAbort: true, timeout: QUERY_TIMEOUT_SECONDS },
    };
  }
}
