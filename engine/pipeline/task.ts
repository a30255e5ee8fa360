import type { ListedDevice } from '../../shared/device/model';
import type { Inferred } from '../../shared/job/guess';
import { isError, problemsOf, type Problem } from '../../shared/problem';
import type { BuildSummary, InspectReport, JobRequest } from '../../shared/task';
import { Stopped } from '../supervisor/failures';
import type { Engine } from './engine';

/** One request on its way to a report. What it has learnt is reported, wherever it ends. */
export class Task<Request = JobRequest> {
  readonly problems: Problem[] = [];
  device: ListedDevice | undefined;
  build: BuildSummary | undefined;
  inferred: Inferred | undefined;
  /** Gives a problem the line of the job that its path leads to. */
  locate = (problem: Problem): Problem => problem;

  constructor(
    readonly engine: Engine,
    readonly request: Request,
    readonly signal?: AbortSignal,
  ) {}

  /** For one of several devices or candidates, whose problems are reported apart. */
  subtask(signal = this.signal): Task<Request> {
    return Object.assign(new Task(this.engine, this.request, signal), { locate: this.locate });
  }

  /** Runs the task's work and never throws. */
  async report(work: () => Promise<unknown>): Promise<InspectReport> {
    let stopped = false;
    try {
      await work();
    } catch (error) {
      stopped = error instanceof Stopped;
      if (!stopped) this.problems.push(...problemsOf(error));
    }
    const problems = this.problems.map((problem) => this.locate(problem));
    return {
      status: stopped || problems.some(isError) ? 'failed' : 'ok',
      ...(stopped && { stopped }),
      device: this.device,
      problems,
      build: this.build,
      ...(this.inferred && { inferred: this.inferred }),
    };
  }
}
