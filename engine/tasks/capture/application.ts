import { spawn, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { isatty } from 'node:tty';
import type { CaptureProgress, CaptureRequest } from '../../../shared/capture/model';
import { fail } from '../../../shared/problem';
import type { TaskContext } from '../../../shared/task';
import { createDecoder } from '../../../shared/text/utf8';
import { fileErrorReason, realPath } from '../../source/documents';
import { WINDOWS_EXITS } from '../../supervisor/exits';
import { controlFile, readControl } from './log/control';
import { logsIn } from './log/records';

const LOOK_EVERY_MS = 100;
/** How long an application has to end by itself, once asked to. */
const GRACE_MS = 3000;
/** Of the output between two looks, the end is passed on. */
const MOST_OUTPUT = 2 ** 16;

export interface CaptureContext extends TaskContext<CaptureProgress> {
  /** Gives the application our own streams. Otherwise its output comes as progress. */
  readonly stdio?: StdioOptions;
}

export interface Exit {
  readonly exitCode: number;
  readonly signal?: string;
  /** We ended it. */
  readonly endedBy?: 'stop' | 'timeout';
}

/** The processes that are recording into `folder`. A number alone may be another's by now. */
function recorders(folder: string): number[] {
  const control = realPath(controlFile(folder));
  const records = (pid: number) => {
    try {
      return readFileSync(`/proc/${pid}/maps`, 'utf8').includes(control);
    } catch {
      return false;
    }
  };
  return [...new Set(logsIn(folder).map(({ pid }) => pid))].filter(records);
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended meanwhile.
  }
}

/** Runs the application until it and all that record into `folder` have ended. */
export async function runApplication(
  { command: [program, ...args], folder: cwd, timeout = Infinity }: CaptureRequest,
  env: NodeJS.ProcessEnv,
  folder: string,
  { signal, onProgress, stdio }: CaptureContext,
): Promise<Exit> {
  // With a terminal it must stay in our group, to read from it. Without, its group is for Stop.
  const detached = !stdio && process.platform !== 'win32';
  const child = spawn(program!, args, {
    cwd,
    env,
    detached,
    stdio: stdio ?? ['ignore', 'pipe', 'pipe'],
  });
  await once(child, 'spawn').catch((error: unknown) =>
    fail('input', `Can't start ${program}: ${fileErrorReason(error)}.`, {
      hints: ['A program in the current folder is named as ./NAME.'],
    }),
  );
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    const decode = createDecoder();
    stream?.on(
      'data',
      (bytes: Buffer) => (output = (output + decode(bytes, true)).slice(-MOST_OUTPUT)),
    );
  }
  const tell = () => {
    onProgress?.({ phase: 'running', counts: readControl(folder).counts, output });
    output = '';
  };
  const running = () => child.exitCode === null && child.signalCode === null;
  const end = (how: NodeJS.Signals) => {
    if (running() && detached) send(-child.pid!, how);
    else child.kill(how);
    for (const pid of recorders(folder)) if (pid !== child.pid) send(pid, how);
  };
  // An application without a terminal has nothing else to end it when we go.
  const abandon = () => detached && end('SIGKILL');
  process.once('exit', abandon);

  const [exited, closed] = [once(child, 'exit'), once(child, 'close')];
  const deadline = performance.now() + timeout * 1000;
  let endedBy: Exit['endedBy'];
  try {
    let endings: [at: number, how: NodeJS.Signals][] = [];
    for (; running() || recorders(folder).length; tell()) {
      await Promise.race([sleep(LOOK_EVERY_MS), ...(running() ? [exited] : [])]);
      const now = performance.now();
      if (!endedBy && (signal?.aborted || now > deadline)) {
        endedBy = signal?.aborted ? 'stop' : 'timeout';
        // A terminal's Ctrl+C has reached the application too, which may be tidying up.
        const at = now + (stdio && endedBy === 'stop' && isatty(0) ? GRACE_MS : 0);
        endings = [
          [at, 'SIGTERM'],
          [at + GRACE_MS, 'SIGKILL'],
        ];
      }
      if (endings[0] && now >= endings[0][0]) end((endings[1] ? endings.shift()! : endings[0])[1]);
    }
    // Children that it left behind may hold the pipes.
    await Promise.race([closed, sleep(LOOK_EVERY_MS)]);
    tell();
  } finally {
    process.off('exit', abandon);
    if (running()) end('SIGKILL');
  }
  const { exitCode, signalCode } = child;
  return signalCode
    ? { exitCode: 128 + constants.signals[signalCode], signal: signalCode, endedBy }
    : { exitCode: exitCode!, signal: WINDOWS_EXITS[exitCode!], endedBy };
}
