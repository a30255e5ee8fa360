import type {
  Breakpoint,
  DebugRequest,
  LaunchChoice,
  SourceLine,
} from '../../../shared/debug/model';
import { CHECK_TIME_FACTOR } from '../../../shared/check/model';
import { fail, problem, ProblemError } from '../../../shared/problem';
import { DEFAULT_TIMEOUT_SECONDS } from '../../../shared/task';
import {
  BUILD_TIMEOUT_SECONDS,
  frontEndRequest,
  prepareJob,
  type PreparedJob,
  type Task,
} from '../../pipeline';
import { findingsOf } from '../../probes/findings';
import { probeJob, type ProbedJob } from '../../probes/of-job';
import { definesOf } from '../../probes/program/flatten';
import { firstBudget } from '../../probes/safety/budget';
import type * as ProbeMethods from '../../probes/worker/kernels';
import { programWith } from '../../source/programs';
import { Output } from '../../supervisor/output';
import { kernelsWith, requireCode } from './lines';
import { recordingProbes } from './probes/recording';
import { expressionProbes, type Question } from './probes/survey';
import type { Symbols } from './symbols';
import type * as Methods from './worker/methods';
import type { ProbedOutcome, ProbedRequest } from './worker/probed-run';
import type { Surveyed } from './worker/surveys';

type Probed = Pick<ProbedJob<unknown>, 'plan' | 'wordings'>;

/** A job that is built and has the recording's probes, in a worker that no other task can end. */
export class Session {
  output = new Output();

  private constructor(
    private readonly task: Task<DebugRequest>,
    readonly prepared: PreparedJob,
    readonly recording: ProbedJob<ReturnType<typeof recordingProbes>>,
    readonly symbols: readonly Symbols[],
  ) {}

  static async open(task: Task<DebugRequest>): Promise<Session> {
    await task.engine.frontEnd.find();
    const prepared = await prepareJob(task, { role: 'debug' });
    const { device, loaded } = prepared;
    const recording = await probeJob(task, prepared, (subject) => recordingProbes(subject, device));
    if (recording.unprobed.length && !recording.made.length)
      fail(
        'input',
        'The job has only a binary of its kernels, so there is no source to step through.',
      );
    const symbols = recording.made.map(async ({ subject, table }) => {
      const program = programWith(loaded, subject.nameOf(subject.graph.kernels[0]!));
      return table.symbols(
        await definesOf(task.engine.frontEnd, await frontEndRequest(task, program, device)),
      );
    });
    return new Session(task, prepared, recording, await Promise.all(symbols));
  }

  get client() {
    return this.prepared.worker.typed<typeof Methods & Pick<typeof ProbeMethods, 'buildProbes'>>();
  }

  requireCode(breakpoint: Breakpoint): SourceLine {
    const subjects = this.recording.made.map(({ subject }) => subject);
    return requireCode(this.prepared.loaded, subjects, this.symbols, breakpoint);
  }

  /** With no launch named, the first whose kernel has one of these lines, or else the first of all. */
  aim(launch: LaunchChoice | undefined, lines: readonly Breakpoint[]) {
    const kernels = [...new Set(lines.flatMap((line) => kernelsWith(this.symbols, line)))];
    return {
      launch,
      kernels: kernels.length ? kernels : this.symbols.flatMap((one) => Object.keys(one.kernels)),
    };
  }

  /** Evaluates an expression at a line, in every work-item of a launch. */
  async survey(launch: LaunchChoice | undefined, question: Omit<Question, 'defines'>) {
    const { task, prepared } = this;
    const defines = this.symbols.find(
      (symbols) => kernelsWith([symbols], question.at).length,
    )!.defines;
    const probed = await probeJob(task, prepared, (subject) =>
      expressionProbes(subject, prepared.device, { ...question, defines }),
    );
    const type = probed.made.map(({ typeOfValues }) => typeOfValues()).find(Boolean)?.name;
    const aim = this.aim(launch, [question.at]);
    return this.run<Surveyed>(probed, (request, options) =>
      this.client.call('surveyLaunch', { ...request, aim, type }, options),
    );
  }

  /**
   * Runs the job with probes. It does so again with a larger budget if a loop uses that up quickly,
   * and with probes in every launch if the driver crashes.
   */
  async run<Outcome extends ProbedOutcome>(
    { plan, wordings }: Probed,
    call: (
      request: ProbedRequest,
      options: Parameters<PreparedJob['worker']['call']>[2],
    ) => Promise<Outcome>,
  ) {
    const { signal, request } = this.task;
    const { device, job } = this.prepared;
    const timeout = request.timeout ?? DEFAULT_TIMEOUT_SECONDS * CHECK_TIME_FACTOR;
    const building = {
      signal,
      activity: 'building the program with probes',
      timeout: BUILD_TIMEOUT_SECONDS,
    };
    let [budget, careful] = [request.passes ?? firstBudget(device), false];
    const raisesWithin = request.passes ? undefined : timeout;
    for (;;) {
      await this.client.call('buildProbes', { device, plan }, building);
      const options = {
        signal,
        timeout,
        activity: 'recording',
        output: (this.output = new Output()),
      };
      const outcome = await call({ ...job, plan, budget, careful, raisesWithin }, options).catch(
        (error: unknown) => {
          if (careful || !(error instanceof ProblemError) || error.problems[0]?.kind !== 'crash')
            throw error;
          careful = true;
        },
      );
      if (!outcome) continue;
      if (outcome.larger) {
        budget = outcome.larger;
        continue;
      }
      const { problems, leftOut } = findingsOf(wordings, outcome);
      const notes = leftOut.map((sentence) => problem('launch', sentence, { severity: 'warning' }));
      return { ...outcome, findings: [...problems, ...notes] };
    }
  }
}
