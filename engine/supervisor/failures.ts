import { problem, type Problem } from '../../shared/problem';
import type { Exit } from '../protocol/messages';
import { endingOf, WINDOWS_EXITS, type Ending } from './exits';
import type { Output } from './output';

/** Thrown through a task whose caller stopped it. */
export class Stopped extends Error {
  constructor() {
    super('Stopped.');
  }
}

/** Stops waiting on abort, for work that others may share. */
export function stoppable<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(new Stopped());
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

const CAUSES: Record<Exclude<Ending, 'outside'>, string> = {
  access: 'it touched memory that it does not own',
  abort: 'it aborted, as it does on finding its memory overwritten or a limit passed',
  stack: 'its stack overflowed',
  division: 'an integer division failed',
  trap: 'it met a trap or an instruction that this processor lacks',
};

const OUTSIDE_HINTS: Record<string, string> = {
  SIGKILL:
    'Unless someone ended it, the likely cause is that the machine or its container ran out of memory. Try smaller buffers.',
  SIGXCPU: 'It passed a limit on processor time, which "ulimit -t" shows.',
};

/** `activity` completes "while ...": `building the program`. */
export function crashProblem(exit: Exit, activity: string, stderr: string): Problem {
  const signal = exit.signal ?? WINDOWS_EXITS[exit.code ?? 0];
  const ending = endingOf({ signal });
  if (signal && ending === 'outside') {
    const message = `The worker was ended from outside (${signal}) while ${activity}.`;
    const hint =
      OUTSIDE_HINTS[signal] ?? 'A person, a script or a scheduler sent that. Run it again.';
    return problem('crash', message, { signal, hints: [hint] });
  }
  const cause = ending && ending !== 'outside' ? `: ${CAUSES[ending]}` : '';
  // On Windows, a process that is ended from outside has only an exit code to show for it.
  const message = signal
    ? `The driver crashed (${signal}) while ${activity}${cause}.`
    : `The worker ended (exit code ${exit.code}) while ${activity}.`;
  const lastWords = stderr.trim().split('\n').slice(-3).join(' ').slice(-400);
  return problem('crash', message, {
    ...(signal && { signal }),
    ...(lastWords && { hints: [`Its last output was: ${lastWords}`] }),
  });
}

export const timeoutProblem = (seconds: number, activity: string): Problem =>
  problem('timeout', `Timed out after ${seconds} s while ${activity}.`);

const MOST_TEXT = 600;

/**
 * Adds what the driver told the context's callback to the errors that it returned. The callback is
 * C's `perror`, which ends each text with a colon and an `errno` that has nothing to do with it.
 */
export function withDriverText(problems: readonly Problem[], output: Output): Problem[] {
  const last = output.text('stderr').trim().split('\n\n').at(-1)!;
  const words = last.replace(/: [A-Z][a-z /]+$/gm, '').replace(/\s+/g, ' ');
  const text = words.trim().slice(-MOST_TEXT);
  return problems.map((found) =>
    found.call && text
      ? { ...found, hints: [`The driver said: ${text}`, ...(found.hints ?? [])] }
      : found,
  );
}
