import { ProblemError } from '../../shared/problem';
import type { TaskContext } from '../../shared/task';
import type { Call, LinkEvent } from '../protocol/messages';
import { crashProblem, Stopped, timeoutProblem, withDriverText } from './failures';
import type { Environment, Host, Link } from './host';
import { Output } from './output';

export interface CallOptions<Progress> extends TaskContext<Progress> {
  /** Completes "while ..." in a crash or timeout message. A function is asked at that moment. */
  readonly activity: string | (() => string);
  /** In seconds, from when the worker takes up the call. */
  readonly timeout: number;
  /** The timeout starts again with each progress. */
  readonly renewOnProgress?: boolean;
  readonly output?: Output;
  /** On abort, let the call run out unheard. That is quicker than a new worker if it is short. */
  readonly keepOnAbort?: boolean;
}

type Method = (params: never, report: never) => unknown;
type ProgressOf<M extends Method> = Parameters<M>[1] extends (p: infer Progress) => void
  ? Progress
  : never;

/** A worker's calls, typed by the module that answers them: `(params, report) => result`. */
export interface Client<Methods extends Record<keyof Methods, Method>> {
  call<Name extends keyof Methods>(
    method: Name,
    params: Parameters<Methods[Name]>[0],
    options: CallOptions<ProgressOf<Methods[Name]>>,
  ): Promise<Awaited<ReturnType<Methods[Name]>>>;
}

/**
 * A supervised worker. Calls take turns. A crash, a timeout or an abort costs the process and that
 * one call, and the next call starts a new process.
 */
export class Worker {
  /** A kernel has written over memory that is not its own. Only the results can be trusted. */
  damaged = false;
  private link: Link | undefined;
  private listener: ((event: LinkEvent) => void) | undefined;
  private turn: Promise<unknown> = Promise.resolve();
  /** Makes the current call fail with the given error. */
  private interrupt: ((error: Error) => void) | undefined;
  private closed = false;

  constructor(
    readonly host: Host,
    private readonly environment: Environment,
  ) {}

  get running(): boolean {
    return this.link !== undefined;
  }

  /** A call is under way, though its caller may have left. */
  get busy(): boolean {
    return this.interrupt !== undefined;
  }

  typed<Methods extends Record<keyof Methods, Method>>(): Client<Methods> {
    return this as unknown as Client<Methods>;
  }

  /** Throws `ProblemError` or `Stopped`. */
  call(method: string, params: unknown, options: CallOptions<unknown>): Promise<unknown> {
    const { signal } = options;
    return new Promise((resolve, reject) => {
      let started = false;
      const abort = () => {
        if (started && !options.keepOnAbort) this.interrupt?.(new Stopped());
        else reject(new Stopped());
      };
      signal?.addEventListener('abort', abort);
      this.turn = this.turn
        .then(() => {
          if (signal?.aborted || this.closed) throw new Stopped();
          started = true;
          return this.exchange({ method, params }, options);
        })
        .finally(() => signal?.removeEventListener('abort', abort))
        .then(resolve, reject);
    });
  }

  /** Ends the process. The next call starts a new one. */
  restart(): void {
    if (this.interrupt) return this.interrupt(new Stopped());
    this.link?.kill();
    this.link = undefined;
  }

  /** Has the calls from now on made in a new process, if this one is damaged. */
  heal(): void {
    this.turn = this.turn.then(() => this.damaged && this.restart());
  }

  /** Ends the process for good. */
  close(): void {
    this.closed = true;
    this.restart();
  }

  private start(): Link {
    this.damaged = false;
    const link = this.host.launch(this.environment, (event) => {
      if (link !== this.link) return;
      if (event.type === 'exit') this.link = undefined;
      this.listener?.(event);
    });
    return link;
  }

  private exchange(call: Call, options: CallOptions<unknown>): Promise<unknown> {
    const { output = new Output(), timeout, activity, onProgress } = options;
    const doing = () => (typeof activity === 'string' ? activity : activity());
    const link = (this.link ??= this.start());
    let interruption: Error | undefined;
    // The call fails on the exit event, so that the output up to the end is kept.
    const interrupt = (this.interrupt = (error) => {
      interruption ??= error;
      link.kill();
    });
    const timer = setTimeout(
      () => interrupt(new ProblemError([timeoutProblem(timeout, doing())])),
      timeout * 1000,
    );

    return new Promise((resolve, reject) => {
      const settle = (outcome: { result: unknown } | Error) => {
        clearTimeout(timer);
        this.listener = this.interrupt = undefined;
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome.result);
      };
      this.listener = (event) => {
        if (event.type === 'output') {
          output.add(event.stream, event.bytes);
        } else if (event.type === 'progress') {
          if (options.renewOnProgress) timer.refresh();
          onProgress?.(event.progress);
        } else if (event.type === 'exit') {
          const cause = event.problem ?? crashProblem(event, doing(), output.text('stderr'));
          settle(interruption ?? new ProblemError([cause]));
        } else if (!interruption) {
          settle(
            'result' in event ? event : new ProblemError(withDriverText(event.problems, output)),
          );
          if (event.poisoned) this.restart();
        }
      };
      link.send(call);
    });
  }
}
