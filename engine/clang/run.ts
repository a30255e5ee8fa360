import { spawn } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { constants, setPriority, tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatBytes } from '../../shared/format';
import { LIMITS } from '../../shared/limits';
import { problem, ProblemError } from '../../shared/problem';
import type { ProgramSource } from '../protocol/requests';
import { Stopped } from '../supervisor/failures';

/** What Clang calls the program's text. `SourceMap` knows this name. */
export const MAIN_FILE = 'input.cl';

export interface ClangRun {
  readonly clang: string;
  readonly source: ProgramSource;
  readonly flags: readonly string[];
  readonly signal: AbortSignal;
  /** Nobody waits for it, so it leaves the processor to runs and keystrokes. */
  readonly background?: boolean;
  readonly onOutput: (chunk: string) => void;
}

const notAnalysed = (why: string) =>
  new ProblemError([
    problem('build', `The kernels' bodies were not analysed: ${why}.`, {
      manual: 'lints.md#clang',
      hints: [
        'Lints, navigation and guesses from the body are off. Building and running still work.',
      ],
    }),
  ]);

function runIn(cwd: string, { clang, flags, signal, background, onOutput }: ClangRun) {
  return new Promise<string>((resolve, reject) => {
    const child = spawn(clang, [...flags, MAIN_FILE], {
      cwd,
      stdio: ['ignore', 'pipe', 'pipe'],
      windowsHide: true,
    });
    let failure: unknown;
    const end = (cause: unknown) => {
      failure ??= cause;
      child.kill('SIGKILL');
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const stop = () => end(new Stopped());
    const tooLong = `Clang took over ${LIMITS.analysisSeconds} s`;
    const timer = setTimeout(() => end(notAnalysed(tooLong)), LIMITS.analysisSeconds * 1000);
    signal.addEventListener('abort', stop);
    if (signal.aborted) stop();

    let [bytes, stderr] = [0, ''];
    const tooLarge = `the program is too large or too deeply nested, and Clang's account of it passed the limit of ${formatBytes(LIMITS.analysisBytes)}`;
    const counted = (take: (chunk: string) => unknown) => (chunk: string) => {
      try {
        if ((bytes += chunk.length) > LIMITS.analysisBytes) throw notAnalysed(tooLarge);
        take(chunk);
      } catch (error) {
        end(error instanceof RangeError ? notAnalysed('the program is too deeply nested') : error);
      }
    };
    child.stdout.setEncoding('utf8').on('data', counted(onOutput));
    child.stderr.setEncoding('utf8').on(
      'data',
      counted((chunk) => (stderr += chunk)),
    );
    child.on('error', ({ message }) => end(notAnalysed(`Clang did not start (${message})`)));
    child.on('close', (code, killer) => {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
      // 1 is for errors in the program, which have places. Those in the command line have none.
      const refusal = /^(?:\S+: )?error: (?!too many errors)(.*)/m.exec(stderr)?.[1];
      if (failure) reject(failure);
      else if (code !== 0 && code !== 1) reject(notAnalysed(`Clang crashed (${killer ?? code})`));
      else if (refusal && bytes === stderr.length) reject(notAnalysed(`Clang said: ${refusal}`));
      else resolve(stderr);
    });
    try {
      if (background && child.pid) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
    } catch {
      // It has ended already, or this process has a lower priority still.
    }
  });
}

/** Does something in a folder that has the program's text as `MAIN_FILE`, and its headers. */
export async function inCopyOf<T>(
  { text, headers }: ProgramSource,
  action: (folder: string) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'clwb-clang-'));
  try {
    const files = Object.entries({ ...headers, [MAIN_FILE]: text });
    await Promise.all(files.map(([name, content]) => writeFile(join(folder, name), content)));
    return await action(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Runs Clang on a copy of the program. Gives its diagnostics, as text. */
export const runClang = (run: ClangRun): Promise<string> =>
  inCopyOf(run.source, (folder) => runIn(folder, run));
