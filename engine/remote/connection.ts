import { type Problem, problem, ProblemError } from '../../shared/problem';
import { encodeFrame, FrameReader } from '../protocol/frames';
import type { LinkEvent } from '../protocol/messages';
import type { Environment, Link } from '../supervisor/host';
import { loginProblem, lostProblem } from './failures';
import { Heartbeat, SILENCE_LIMITS } from './heartbeat';
import type { FromRelay, ToRelay } from './messages';
import { PacketReader } from './packets';
import type { RelayMethods } from './relay/methods';
import { SourcePacker } from './sources';
import { endSsh, startSsh } from './ssh';

const KEPT_STDERR = 8192;
/** How long the last output of ssh is waited for. Its own children may hold the pipes. */
const LAST_OUTPUT_MS = 200;

interface PendingRequest {
  resolve(result: never): void;
  reject(error: Error): void;
}

/** One run of ssh, with the relay at its far end. */
export class Connection {
  /** Why it ended. */
  problem: Problem | undefined;
  private readonly ending = new AbortController();
  readonly ended = this.ending.signal;
  private readonly ssh;
  private readonly heartbeat;
  private readonly pending = new Map<number, PendingRequest>();
  private readonly workers = new Map<number, (event: LinkEvent) => void>();
  private readonly sources = new SourcePacker();
  private lastId = 0;
  private heard = false;
  private stderr = '';
  /** A shell that refuses the login says why on its standard output. */
  private loginOutput = '';

  constructor(
    readonly host: string,
    relay: Buffer,
    private readonly onEnd: (problem: Problem) => void,
  ) {
    const ssh = (this.ssh = startSsh(host, relay));
    this.heartbeat = new Heartbeat(
      SILENCE_LIMITS.login,
      () => this.send({ type: 'beat' }),
      () => this.lose({ silent: true }),
    );
    const packets = new PacketReader();
    const frames = new FrameReader<FromRelay>();
    ssh.stdout.on('data', (chunk: Buffer) => {
      const bytes = packets.push(chunk);
      if (bytes.length) this.receive(() => frames.push(bytes));
      else if (!this.heard) this.loginOutput = chunk.toString();
    });
    ssh.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-KEPT_STDERR);
    });
    ssh.on('error', ({ message }) => {
      this.stderr = message;
      this.lose();
    });
    ssh.on('exit', () => setTimeout(() => this.lose(), LAST_OUTPUT_MS).unref());
    ssh.on('close', () => this.lose());
  }

  /** Throws `ProblemError`. */
  ask<Name extends keyof RelayMethods>(
    method: Name,
    params: Parameters<RelayMethods[Name]>[0],
  ): Promise<Awaited<ReturnType<RelayMethods[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.problem) throw new ProblemError([this.problem]);
      const id = ++this.lastId;
      this.pending.set(id, { resolve, reject });
      this.send({ type: 'ask', id, method, params });
    });
  }

  /** Starts a worker from `script`, a path on the host. */
  launch(script: string, environment: Environment, listener: (event: LinkEvent) => void): Link {
    if (this.problem) throw new ProblemError([this.problem]);
    const id = ++this.lastId;
    this.workers.set(id, listener);
    this.send({ type: 'launch', id, script, environment });
    return {
      send: (call) => this.send({ type: 'call', id, call: this.sources.pack(call) }),
      kill: () => this.send({ type: 'kill', id }),
    };
  }

  /** The relay then ends, and its workers with it. */
  close(cause: Problem): void {
    if (this.problem) return;
    this.problem = cause;
    this.heartbeat.stop();
    endSsh(this.ssh);
    this.ending.abort(cause);
    this.onEnd(cause);
    for (const { reject } of this.pending.values()) reject(new ProblemError([cause]));
    for (const listener of this.workers.values()) {
      listener({ type: 'exit', code: null, signal: null, problem: cause });
    }
  }

  private lose({ silent = false } = {}): void {
    const { host, stderr, loginOutput } = this;
    this.close(
      this.heard
        ? lostProblem(host, stderr, silent)
        : loginProblem(host, stderr || loginOutput, silent),
    );
  }

  private send(message: ToRelay): void {
    if (!this.problem) this.ssh.stdin.write(encodeFrame(message));
  }

  private receive(decode: () => FromRelay[]): void {
    // What the login printed is not why a link is lost later.
    if (!this.heard) this.stderr = '';
    this.heard = true;
    this.heartbeat.renew(SILENCE_LIMITS.client);
    try {
      for (const message of decode()) if (!this.problem) this.dispatch(message);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      this.close(problem('device', `Something on ${this.host} garbled the worker's messages.`));
    }
  }

  private dispatch(message: FromRelay): void {
    if (message.type === 'beat') return;
    if (message.type === 'event') {
      const listener = this.workers.get(message.id);
      if (message.event.type === 'exit') this.workers.delete(message.id);
      return listener?.(message.event);
    }
    const request = this.pending.get(message.id);
    this.pending.delete(message.id);
    if (message.type === 'answer') request?.resolve(message.result as never);
    else
      request?.reject(new ProblemError([problem('device', `On ${this.host}: ${message.reason}`)]));
  }
}
