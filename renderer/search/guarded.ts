import { wrap, type Remote } from 'comlink';
import { fail } from '../../shared/problem';
import type { matcher } from './match';

const SECONDS_A_FILE = 5;

/** Puts one question about a file to the worker. */
export type Ask = <Answer>(
  name: string,
  question: (remote: Remote<typeof matcher>) => Promise<Answer>,
) => Promise<Answer>;

/** A regular expression can take for ever, and ending its thread is the only way to stop it. */
export async function withMatcher<Result>(
  signal: AbortSignal,
  work: (ask: Ask) => Promise<Result>,
): Promise<Result> {
  const worker = new Worker('search.worker.js');
  const remote = wrap<typeof matcher>(worker);
  const ask: Ask = async (name, question) => {
    signal.throwIfAborted();
    let giveUp = () => {};
    const late = new Promise<void>((resolve) => (giveUp = resolve)).then(() =>
      fail('input', `The pattern took over ${SECONDS_A_FILE} s on ${name}. Make it simpler.`),
    );
    const timer = setTimeout(giveUp, SECONDS_A_FILE * 1000);
    signal.addEventListener('abort', giveUp);
    try {
      return await Promise.race([question(remote), late]);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', giveUp);
    }
  };
  try {
    return await work(ask);
  } finally {
    worker.terminate();
  }
}
