import { spawn } from 'node:child_process';
import { mkdtempSync, rm } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { problem } from '../../shared/problem';
import { encodeFrame, FrameReader } from '../protocol/frames';
import {
  type Exit,
  type LinkEvent,
  MESSAGE_FD,
  type Reply,
  type WorkerMessage,
} from '../protocol/messages';
import { FenceFilter } from './fence';
import type { Environment, Host, Link } from './host';
import { installedDrivers } from './installed-drivers';

/** How long the last output of a dying worker is waited for. Its own children may hold the pipes. */
const LAST_WORDS_MS = 200;

/** Node would read extra certificates at its start, which takes longer than all the rest. */
const WORKER_ENVIRONMENT = { ELECTRON_RUN_AS_NODE: '1', NODE_EXTRA_CA_CERTS: undefined };

export interface LocalLink extends Link {
  /** While held, nothing is read from the worker, so it waits once its pipes are full. */
  hold(held: boolean): void;
}

export function launchWorker(
  script: string,
  environment: Environment,
  emit: (event: LinkEvent) => void,
): LocalLink {
  const scratch = mkdtempSync(join(tmpdir(), 'clwb-'));
  const child = spawn(process.execPath, [script, scratch], {
    cwd: scratch,
    env: { ...process.env, ...environment, ...WORKER_ENVIRONMENT },
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    windowsHide: true,
  });
  const messages = child.stdio[MESSAGE_FD] as Duplex;
  const filters = { stdout: new FenceFilter(), stderr: new FenceFilter() };
  let reply: Reply | undefined;
  let replies = 0;
  let ended = false;

  const passReply = () => {
    if (!reply || filters.stdout.fences <= replies || filters.stderr.fences <= replies) return;
    const complete = reply;
    reply = undefined;
    replies++;
    emit(complete);
  };

  const end = (exit: Omit<Exit, 'type'>) => {
    if (ended) return;
    ended = true;
    for (const stream of child.stdio) stream?.destroy();
    rm(scratch, { recursive: true, force: true, maxRetries: 3 }, () => {});
    emit({ type: 'exit', ...exit });
  };
  const endSoon = (code: number | null, signal: string | null) =>
    setTimeout(() => end({ code, signal }), LAST_WORDS_MS).unref();

  const reader = new FrameReader<WorkerMessage>();
  messages.on('data', (chunk: Buffer) => {
    for (const message of reader.push(chunk)) {
      if (message.type === 'reply') reply = message;
      else emit(message);
    }
    passReply();
  });
  // A write to a dead worker fails, and the exit event tells the cause.
  messages.on('error', () => {});
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].on('data', (chunk: Buffer) => {
      const bytes = filters[stream].push(chunk);
      if (bytes.length) emit({ type: 'output', stream, bytes });
      passReply();
    });
  }
  child.on('exit', endSoon);
  child.on('close', (code, signal) => end({ code, signal }));
  child.on('error', ({ message }) =>
    end({ code: null, signal: null, problem: problem('crash', `No worker started: ${message}`) }),
  );

  return {
    send: (call) => void messages.write(encodeFrame(call)),
    hold(held) {
      for (const stream of [messages, child.stdout, child.stderr])
        stream[held ? 'pause' : 'resume']();
    },
    kill() {
      child.kill('SIGKILL');
      // A process inside a GPU driver can take seconds to go.
      endSoon(null, 'SIGKILL');
    },
  };
}

/** This machine. Workers run on our own executable, which Electron's can be as well as Node's. */
export function localHost(workerScript: string): Host {
  return {
    platform: process.platform,
    drivers: installedDrivers,
    attach: async () => ({ ended: new AbortController().signal, confirm: async () => {} }),
    launch: (environment, listener) => launchWorker(workerScript, environment, listener),
    sendFile: async (path) => path,
    fetchFile: (path, save) => save(path),
  };
}
