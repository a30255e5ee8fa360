import type { LaunchChoice, LaunchFacts } from '../../../../shared/debug/model';
import { plural } from '../../../../shared/format';
import { fail, formatPath, type Problem } from '../../../../shared/problem';
import { listOf } from '../../../../shared/text/quote';
import type { Trace } from '../../../../shared/trace/model';
import type { LaunchNote } from '../../../findings/model';
import type { JobPlan, Reports } from '../../../probes/layout';
import { nextBudget } from '../../../probes/safety/budget';
import { ProbeLauncher, type ProbedLaunch, type Provision } from '../../../probes/worker/launcher';
import type { ExecuteRequest } from '../../../protocol/requests';
import { Execution } from '../../../worker/execution';
import type { Slot } from '../../../worker/job/buffer';
import { launchSteps } from '../symbols';

export interface ProbedRequest extends ExecuteRequest {
  readonly plan: JobPlan;
  /** Of passes of loops, for each work-item. */
  readonly budget: number;
  /** The run's own, in seconds, if a budget that runs out well within it is to be raised. */
  readonly raisesWithin?: number;
  /** The other launches get probes too, so that none of them crashes. */
  readonly careful: boolean;
}

/** Which launch is meant. */
export interface Aim {
  readonly launch?: LaunchChoice;
  /** With no `launch`, it is the first of one of these. */
  readonly kernels: readonly string[];
}

export interface ProbedOutcome extends Reports {
  readonly warnings: readonly Problem[];
  /** How long the launch ran that a loop's budget ended. */
  readonly abortedMs?: number;
  /** The run is to be made again, with this budget. */
  readonly larger?: number;
}

class Finished extends Error {}

/** One execution of a job, in which some launches have probes. */
export class ProbedRun implements Disposable {
  readonly execution: Execution;
  readonly launcher: ProbeLauncher;
  /** Gives nothing for a launch that is of no interest. */
  provide: (launch: ProbedLaunch) => Provision | undefined = () => undefined;
  /** Set it to leave the rest of the job out. */
  finished = false;
  private readonly steps: readonly string[];
  private readonly passes: number[];
  private step = 0;

  constructor(
    private readonly asked: ProbedRequest,
    onEvents?: (events: Trace) => void,
  ) {
    const { plan, budget, careful, ...request } = asked;
    const execution = (this.execution = new Execution(request, onEvents));
    this.steps = launchSteps(request.job).map(({ path }) => formatPath(path));
    this.passes = this.steps.map(() => 0);
    this.launcher = new ProbeLauncher(execution, plan, (launch) => {
      const provision = this.provide(launch) ?? (careful ? { words: {} } : undefined);
      return provision && { ...provision, words: { ...provision.words, budget } };
    });
    const probed = execution.launcher!;
    execution.launcher = (launch) => (queue, options) => {
      this.step = this.steps.indexOf(formatPath(launch.context.path));
      this.passes[this.step]!++;
      const event = probed(launch)(queue, options);
      if (!this.finished) return event;
      event.release();
      throw new Finished();
    };
  }

  /** Of the launch that is being provided for. Its sizes are known once it has ended. */
  factsOf({ number, info }: ProbedLaunch): (note: LaunchNote) => LaunchFacts {
    const facts = {
      kernel: info.name,
      launch: number,
      step: this.step + 1,
      pass: this.passes[this.step]!,
    };
    return ({ global, local }) => ({ ...facts, global, local });
  }

  /** Provides for the one launch that is meant. */
  aimAt({ launch: wanted, kernels }: Aim, provide: (launch: ProbedLaunch) => Provision): void {
    const isMeant = ({ number, info }: ProbedLaunch) =>
      typeof wanted === 'object'
        ? wanted.step === this.step + 1 && wanted.pass === this.passes[this.step]
        : wanted
          ? wanted === number
          : kernels.includes(info.name);
    this.provide = (launch) => {
      if (!isMeant(launch)) return undefined;
      this.provide = () => undefined;
      return provide(launch);
    };
  }

  /** Says why the run did not get to a launch. */
  miss({ launch, kernels }: Aim): never {
    const total = this.passes.reduce((sum, passes) => sum + passes, 0);
    if (!launch)
      fail(
        'input',
        `The job makes no launch${kernels.length ? ` of ${listOf(kernels, 'or')}` : ''}.`,
      );
    const [wanted, made] =
      typeof launch === 'object'
        ? [launch.pass, this.passes[launch.step - 1] ?? 0]
        : [launch, total];
    if (wanted <= made)
      fail('input', "That launch can't be recorded: the job has only a binary of its kernel.");
    const who = typeof launch === 'object' ? 'That step' : 'The job';
    return fail(
      'input',
      `${who} makes ${plural(made, 'launch', 'launches')}, so there is no launch ${wanted}.`,
    );
  }

  /** The device's memory that a buffer lies in now, and the bytes into it. */
  storeOf(slot: Slot) {
    const whole = this.execution.buffers.wholeOf(slot);
    return { memory: whole.memory!, start: slot.view?.offset ?? 0 };
  }

  run(): ProbedOutcome {
    const { execution, launcher } = this;
    let abortedMs: number | undefined;
    try {
      abortedMs = launcher.runJob();
    } catch (error) {
      if (!(error instanceof Finished)) throw error;
    }
    const { budget, raisesWithin } = this.asked;
    const larger =
      raisesWithin && nextBudget(execution.built.runtime.device, budget, abortedMs, raisesWithin);
    return { ...launcher.reports, warnings: execution.warnings, abortedMs, larger };
  }

  [Symbol.dispose](): void {
    this.execution.release();
  }
}
