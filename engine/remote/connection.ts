import { type Problem, problem, ProblemError } from '../../shared/problem';
import { encodeFrame, FrameReader } from '../protocol/frames';
import type { LinkEvent } from '../protocol/messages';
import type { Environment, Link } from '../supervisor/host';
import { Heartbeat, SILENCE_LIMITS } from './heartbeat';
import type { FromRelay, ToRelay } from './messages';
import { PacketReader } from './packets';
import type { RelayMethods } from './relay/methods';
import type { Route } from './route';
import { SourcePacker } from './sources';

const KEPT_STDERR = 8192;
/** How long the last output of the program is waited for. Its own children may hold the pipes. */
const LAST_OUTPUT_MS = 200;

interface PendingRequest {
  resolve(result: never): void;
  reject(error: Error): void;
}

/** One run of ssh or srun, with the relay at its far end. */
export class Connection {
  /** Why it ended. */
  problem: Problem | undefined;
  private readonly ending = new AbortController();
  readonly ended = this.ending.signal;
  private readonly program;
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
    private readonly route: Route,
    relay: Buffer,
    private readonly onEnd: (problem: Problem) => void,
  ) {
    const program = (this.program = route.start(relay.length));
    // A write to a dead program fails, and its exit tells the cause.
    program.stdin.on('error', () => {}).write(relay);
    this.heartbeat = new Heartbeat(
      SILENCE_LIMITS.login,
      () => this.heard && this.send({ type: 'beat' }),
      () => this.lose({ silent: true }),
    );
    const packets = new PacketReader();
    const frames = new FrameReader<FromRelay>();
    program.stdout.on('data', (chunk: Buffer) => {
      const bytes = packets.push(chunk);
      if (bytes.length) this.receive(() => frames.push(bytes));
      else if (!this.heard) this.loginOutput = chunk.toString();
    });
    program.stderr.setEncoding('utf8').on('data', (text: string) => {
      const kept = route.hear(text, (seconds) => this.heard || this.heartbeat.renew(seconds));
      this.stderr = (this.stderr + kept).slice(-KEPT_STDERR);
    });
    program.on('error', ({ message }) => {
      this.stderr = message;
      this.lose();
    });
    program.on('exit', () => setTimeout(() => this.lose(), LAST_OUTPUT_MS).unref());
    program.on('close', () => this.lose());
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
    this.endProgram();
    this.ending.abort(cause);
    this.onEnd(cause);
    for (const { reject } of this.pending.values()) reject(new ProblemError([cause]));
    for (const listener of this.workers.values()) {
      listener({ type: 'exit', code: null, signal: null, problem: cause });
    }
  }

  /** Ends ssh's proxy commands too. */
  private endProgram(): void {
    const { program } = this;
    for (const stream of program.stdio) stream?.destroy();
    program.unref();
    const running = program.exitCode === null && program.signalCode === null;
    if (!program.pid || !running || (this.heard && this.route.windsDown)) return;
    try {
      process.kill(process.platform === 'win32' ? program.pid : -program.pid);
    } catch {
      // It has just ended by itself.
    }
  }

  private lose({ silent = false } = {}): void {
    const { route, stderr, loginOutput } = this;
    this.close(
      this.heard
        ? route.lostProblem(stderr, silent)
        : route.startProblem(stderr || loginOutput, silent),
    );
  }

  private send(message: ToRelay): void {
    if (!this.problem) this.program.stdin.write(encodeFrame(message));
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
