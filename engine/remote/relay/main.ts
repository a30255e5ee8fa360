import { encodeFrame, FrameReader } from '../../protocol/frames';
import { type LocalLink, launchWorker } from '../../supervisor/local-host';
import { Heartbeat, SILENCE_LIMITS } from '../heartbeat';
import type { FromRelay, ToRelay } from '../messages';
import { SourceUnpacker } from '../sources';
import { pruneCache } from './cache';
import { METHODS, type RelayMethods } from './methods';
import { RelayOutput } from './output';

const workers = new Map<number, LocalLink>();
const sources = new SourceUnpacker();

/** Each worker's lifeline then ends it, even inside a kernel. */
const leave = () => process.exit();

// A kernel can print faster than a link can carry.
const output = new RelayOutput(leave, (full) => workers.forEach((worker) => worker.hold(full)));
const send = (message: FromRelay) => output.write(encodeFrame(message));

async function answer({ id, method, params }: ToRelay & { type: 'ask' }): Promise<void> {
  try {
    const result = await METHODS[method as keyof RelayMethods](params as never);
    send({ type: 'answer', id, result });
  } catch (error) {
    send({ type: 'refusal', id, reason: (error as Error).message });
  }
}

function launch({ id, script, environment }: ToRelay & { type: 'launch' }): void {
  const worker = launchWorker(script, environment, (event) => {
    if (event.type === 'exit') workers.delete(id);
    send({ type: 'event', id, event });
  });
  worker.hold(output.full);
  workers.set(id, worker);
}

function pass({ id, call }: ToRelay & { type: 'call' }): void {
  // Even for a worker that has gone: later calls count on the sources in this one.
  const whole = sources.unpack(call);
  workers.get(id)?.send(whole);
}

function dispatch(message: ToRelay): void {
  if (message.type === 'ask') void answer(message);
  else if (message.type === 'launch') launch(message);
  else if (message.type === 'call') pass(message);
  else if (message.type === 'kill') workers.get(message.id)?.kill();
}

const heartbeat = new Heartbeat(SILENCE_LIMITS.relay, () => send({ type: 'beat' }), leave);
const frames = new FrameReader<ToRelay>();
process.stdin.on('data', (chunk: Buffer) => {
  heartbeat.renew(SILENCE_LIMITS.relay);
  frames.push(chunk).forEach(dispatch);
});
process.stdin.on('end', leave).on('error', leave);
process.on('SIGHUP', leave).on('SIGTERM', leave);
// Node's own report would quote this whole program.
process.on('uncaughtException', ({ message }) => {
  console.error(message);
  process.exit(1);
});
process.title = 'clwb-relay';
// A cache that can't be tidied still works.
pruneCache().catch(() => {});
