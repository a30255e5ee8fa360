import type { ListedDevice } from '../../shared/device/model';
import { isError, problemsOf, type Problem } from '../../shared/problem';
import type { BuildSummary, InspectReport } from '../../shared/task';
import { Stopped } from '../supervisor/failures';

/** What a task has learnt so far. It becomes the report, wherever the task ends. */
export class Attempt {
  readonly problems: Problem[] = [];
  device: ListedDevice | undefined;
  build: BuildSummary | undefined;
  /** Gives a problem the line of the job that its path leads to. */
  locate = (problem: Problem): Problem => problem;

  /** Runs the task's work and never throws. */
  async report(work: () => Promise<void>): Promise<InspectReport> {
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
    };
  }
}
