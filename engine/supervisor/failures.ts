import { problem, type Problem } from '../../shared/problem';
import type { Exit } from '../protocol/messages';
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

const BAD_ACCESS = 'it touched memory that it does not own';

/** By signal, or by the exit code that Windows gives in its place. */
const CAUSES: Record<string, string> = {
  SIGSEGV: BAD_ACCESS,
  SIGBUS: BAD_ACCESS,
  SIGABRT: 'it aborted, as it does on finding its memory overwritten or a limit passed',
  SIGFPE: 'an integer was divided by zero',
  SIGILL: 'it met an illegal instruction, which compilers emit for undefined behaviour',
  SIGTRAP: 'it met a trap, which compilers emit for undefined behaviour',
  SIGKILL: 'it was killed from outside, perhaps because the system ran out of memory',
  [0xc0000005]: BAD_ACCESS,
  [0xc0000094]: 'an integer was divided by zero',
  [0xc00000fd]: 'its stack overflowed',
};

/** `activity` completes "while ...": `building the program`. */
export function crashProblem({ signal, code }: Exit, activity: string, stderr: string): Problem {
  const cause = CAUSES[signal ?? String(code)];
  const how = signal ?? `exit code ${code}`;
  const lastWords = stderr.trim().split('\n').slice(-3).join(' ').slice(-400);
  return problem(
    'crash',
    `The driver crashed (${how}) while ${activity}${cause ? `: ${cause}` : ''}.`,
    lastWords ? { hints: [`Its last output was: ${lastWords}`] } : {},
  );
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
