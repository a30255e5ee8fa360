import { isLaunch } from '../../../shared/opencl/command-types';
import { fail, formatPath } from '../../../shared/problem';
import { joinTraces, TIME_COLUMNS } from '../../../shared/trace/columns';
import type { Command, Trace } from '../../../shared/trace/model';
import type { ExecuteRequest } from '../../protocol/requests';
import { Execution } from '../execution';
import { cacheFlush } from './flush';
import { keepInputs } from './inputs';
import { strayWrites, type StrayWrites } from './stray-writes';

/** One step's launches in one pass. */
export interface Launches {
  ns: number;
  count: number;
}

/** One run of a job's steps, in nanoseconds. */
export interface Pass {
  /** The running time of all its kernels. */
  ns: number;
  /** By the step's path, as `formatPath` gives it. */
  readonly steps: Map<string, Launches>;
}

/** A pass in which a launch was untimed is made again, up to this many times in all. */
const MOST_TRIES = 5;

/** Runs a job's steps again and again, each time from the same inputs. */
export class JobSampler implements Disposable {
  readonly execution: Execution;
  private readonly commands: Command[] = [];
  /** For each command that is a launch, its step. */
  private readonly stepOf: (string | undefined)[] = [];
  private current: Pass | undefined;
  private eventCount = 0;
  /** The last pass's events, and how many came before them. */
  private last = { pieces: [] as Trace[], first: 0 };
  private restore: (() => void) | undefined;
  private flush: (() => void) | undefined;

  /** With a `lender`, it runs on that one's buffers. */
  constructor(
    request: ExecuteRequest,
    readonly lender?: JobSampler,
  ) {
    const lent = lender?.execution.buffers;
    this.execution = new Execution(request, (events) => this.collect(events), lent);
  }

  /** Afterwards the device holds the job's results, for `execution.download()`. */
  pass(cache: 'warm' | 'cold' = 'warm'): Pass {
    for (let tries = 1; ; tries++) {
      const pass = this.attempt(cache);
      if (!Number.isNaN(pass.ns)) return pass;
      if (tries === MOST_TRIES) {
        const { label, path } = this.commands.filter((c) => c.untimed && isLaunch(c)).at(-1)!;
        const message = `The driver gave no times for a launch of ${label} in ${tries} runs in a row, so the job can't be measured on this device.`;
        fail('device', message, { path });
      }
      this.execution.work?.clear();
    }
  }

  private attempt(cache: 'warm' | 'cold'): Pass {
    const { execution } = this;
    this.reset();
    if (cache === 'cold')
      (this.flush ??= cacheFlush(execution.built.runtime, execution.resources))();

    const pass: Pass = (this.current = { ns: 0, steps: new Map() });
    this.last = { pieces: [], first: this.eventCount };
    execution.runSteps();
    this.current = undefined;
    return pass;
  }

  /**
   * The first run of a job whose request has `guards`. If it keeps within its buffers, the bands
   * are taken away, so that later passes have the plain memory that a host program would.
   */
  guardedPass(): StrayWrites | undefined {
    const { execution } = this;
    execution.upload();
    execution.runSteps();
    const stray = strayWrites(execution);
    if (!stray) execution.buffers.allocate();
    return stray;
  }

  /** The last pass, as if it had been the only one. */
  lastTrace(): Trace {
    const trace = joinTraces(this.last.pieces);
    const origin = trace.queued[0]!;
    for (const column of TIME_COLUMNS) trace[column].set(trace[column].map((ns) => ns - origin));
    const waits = trace.waits?.map((index) => index - this.last.first);
    return { ...trace, commands: this.commands, waits };
  }

  /** Gives the buffers their initial contents. */
  reset(): void {
    if (this.lender) this.lender.reset();
    else if (this.restore) this.restore();
    else this.restore = keepInputs(this.execution);
  }

  [Symbol.dispose](): void {
    this.execution.release();
  }

  private collect(piece: Trace): void {
    const { commands, command, start, end } = piece;
    this.eventCount += command.length;
    for (const described of commands) {
      this.commands.push(described);
      this.stepOf.push(isLaunch(described) ? formatPath(described.path!) : undefined);
    }
    const pass = this.current;
    if (!pass) return;
    this.last.pieces.push(piece);
    command.forEach((index, i) => {
      const step = this.stepOf[index];
      if (step === undefined) return;
      if (!pass.steps.has(step)) pass.steps.set(step, { ns: 0, count: 0 });
      const launches = pass.steps.get(step)!;
      const ns = this.commands[index]!.untimed ? NaN : end[i]! - start[i]!;
      launches.count++;
      launches.ns += ns;
      pass.ns += ns;
    });
  }
}
