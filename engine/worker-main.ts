import { readSync, writeSync } from 'node:fs';
import modules from 'clwb:methods';
import { flushStandardStreams } from '../native-bridge';
import { problemsOf } from '../shared/problem';
import { encodeFrame, FrameReader } from './protocol/frames';
import { FENCE, MESSAGE_FD, type Call, type WorkerMessage } from './protocol/messages';
import { dieWithParent } from './worker/lifeline';
import { poisonsDriver } from './worker/poison';

const READ_BYTES = 64 * 1024;

const entries = modules.flatMap((methods) => Object.entries(methods));
const METHODS = new Map(entries);
if (METHODS.size < entries.length) throw new Error('Two tasks have a method of the same name.');

// All of the worker's I/O blocks. What it has sent has then left the process before the next call
// to the driver, which may never return.
function writeAll(fd: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) done += writeSync(fd, bytes, done);
}

const send = (message: WorkerMessage) => writeAll(MESSAGE_FD, encodeFrame(message));

async function answer({ method, params }: Call): Promise<void> {
  const run = METHODS.get(method)!;
  let reply: WorkerMessage;
  try {
    const result = await run(params, (progress: unknown) => send({ type: 'progress', progress }));
    reply = { type: 'reply', result: result ?? null, poisoned: false };
  } catch (error) {
    const problems = problemsOf(error);
    reply = { type: 'reply', problems, poisoned: problems.some(poisonsDriver) };
  }
  flushStandardStreams();
  writeAll(1, FENCE);
  writeAll(2, FENCE);
  send(reply);
}

async function serve(): Promise<void> {
  const reader = new FrameReader<Call>();
  const chunk = Buffer.alloc(READ_BYTES);
  for (let size; (size = readSync(MESSAGE_FD, chunk)) > 0;) {
    for (const call of reader.push(Buffer.from(chunk.subarray(0, size)))) await answer(call);
  }
}

dieWithParent(process.argv[2]!);
// The stream ends only when the parent has gone, and the lifeline deals with that.
serve().catch(() => {});
