import type { Problem } from '../../../shared/problem';
import { totalsOf } from '../../../shared/trace/columns';
import type { Trace } from '../../../shared/trace/model';
import type { ExecuteRequest } from '../../protocol/requests';
import type { CallOptions, Worker } from '../../supervisor/worker';
import type * as Methods from './worker/methods';

/** The largest run that is made a second time for the sake of a warning. */
const REPEATABLE = { bytes: 32 * 2 ** 20, commands: 1000, ns: 0.5e9 };

type Outcome = ReturnType<typeof Methods.run>;

function isRepeatable({ buffers, driverMs }: Outcome, trace: Trace): boolean {
  const ns = totalsOf(trace).reduce((sum, total) => sum + total.ns, 0);
  return (
    buffers.reduce((sum, { length, type }) => sum + length * type.size, 0) <= REPEATABLE.bytes &&
    trace.command.length <= REPEATABLE.commands &&
    (Number.isNaN(ns) ? driverMs * 1e6 : ns) <= REPEATABLE.ns
  );
}

/** Tells outputs that were not written from those written with zeros, where that is cheap. */
export async function findUnwritten(
  worker: Worker,
  request: ExecuteRequest,
  outcome: Outcome,
  trace: Trace,
  options: Pick<CallOptions<never>, 'signal' | 'timeout'>,
): Promise<Problem[]> {
  const { suspects, resultId } = outcome;
  const tested = suspects.filter(({ testable }) => testable && isRepeatable(outcome, trace));
  const guessed = suspects.flatMap((suspect) =>
    tested.includes(suspect) ? [] : (suspect.warning ?? []),
  );
  if (!tested.length) return guessed;
  const outputs = tested.map(({ buffer }) => buffer);
  const activity = 'running the job again, to see which outputs it writes';
  const again = { ...request, resultId, outputs };
  const client = worker.typed<typeof Methods>();
  return [...guessed, ...(await client.call('unwritten', again, { ...options, activity }))];
}
