import { formatShape } from '../../../shared/format';
import { allSteps } from '../../../shared/job/dependencies';
import { formatPath, ProblemError, type Problem } from '../../../shared/problem';
import { listOf } from '../../../shared/text/quote';
import type { Trace } from '../../../shared/trace/model';
import type { LaunchedStep, Overrun } from '../../guards/model';
import { overrunProblem, whoOf, withoutSpill } from '../../guards/overrun';
import { ANY_KERNEL } from '../../pipeline';
import type { ExecuteRequest } from '../../protocol/requests';
import { endingOf } from '../../supervisor/exits';
import type { Worker } from '../../supervisor/worker';
import type * as Methods from './worker/methods';
import type { RunUpdate } from './worker/run';

/** A run one launch at a time is slower, but must not cost the user much more than the first. */
const SLOWDOWN = 4;
const LEAST_SECONDS = 30;

/** Hears a run's updates, and afterwards puts a crash, a timeout or a guard hit down to a step. */
export class FaultFinder {
  /** Of the run that was made again, if that crashed too. */
  retraced: Trace[] | undefined;
  readonly launched: LaunchedStep[] = [];
  private unfinished: readonly [from: number, to: number] = [0, 0];
  private overruns: readonly Overrun[] = [];
  private readonly began = performance.now();

  constructor(
    private readonly worker: Worker,
    private readonly request: ExecuteRequest,
    private readonly signal: AbortSignal | undefined,
    private readonly onRetrace: () => void,
  ) {}

  /** The writes went beyond a band, where a CPU driver keeps its own data. */
  get spilled(): boolean {
    return this.overruns.some(({ beyond }) => beyond);
  }

  onUpdate({ launched, unfinished, overruns }: RunUpdate): void {
    if (launched) this.launched.push(launched);
    this.unfinished = unfinished ?? this.unfinished;
    this.overruns = overruns ?? this.overruns;
  }

  async overrunProblems(): Promise<Problem[]> {
    // After a swap, any launch may have had the memory.
    const swaps = allSteps(this.request.job.steps).some(({ step }) => 'swap' in step);
    const suspectsOf = ({ buffer }: Overrun) =>
      this.launched.filter(({ buffers }) => swaps || buffers.includes(buffer));
    const overruns = withoutSpill(this.overruns);
    if (swaps ? overruns.length : overruns.some((overrun) => suspectsOf(overrun).length !== 1)) {
      const { found } = await this.retrace(this.overruns.length);
      if (found.length) return found;
    }
    return overruns.map((overrun) => overrunProblem(overrun, suspectsOf(overrun)));
  }

  /** The problem that ended the run while its steps were going, and any that lie behind it. */
  async place(problem: Problem): Promise<Problem[]> {
    if (!['crash', 'timeout'].includes(problem.kind) || !this.launched.length) return [problem];
    const bySelf = problem.kind === 'crash' && endingOf(problem) !== 'outside';
    // The device runs ahead of the updates, so a crash may be in any later step. A hang stays put.
    const [from, to] = this.unfinished;
    const suspects = from < to ? this.launched.slice(from, bySelf ? undefined : to) : this.launched;
    if (!bySelf || this.launched.length === 1 || this.overruns.length) {
      return [this.naming(problem, suspects)];
    }
    const { found, crashed, step, pieces } = await this.retrace();
    if (!crashed || !step) return [...found, this.naming(problem, suspects)];
    this.retraced = pieces;
    const note =
      'To find the step, the job was run again one launch at a time. The timeline is of that run.';
    return [...found, this.naming({ ...problem, hints: [...(problem.hints ?? []), note] }, [step])];
  }

  private naming(problem: Problem, suspects: readonly LaunchedStep[]): Problem {
    const [step, second] = suspects;
    const inSteps = this.request.job.steps.length > 1 || step!.path.length > 2;
    const places = suspects.map(({ kernel, path }) =>
      inSteps ? `${kernel} (${formatPath(path)})` : kernel,
    );
    const message = problem.message
      .replace(ANY_KERNEL, () => `kernel ${listOf(places, 'or')}`)
      .replace(whoOf([]), () => `Kernel ${listOf(places, 'or')}`);
    const named = { ...problem, message, path: step!.path };
    const ending = endingOf(problem);
    if (second || (ending !== 'access' && ending !== 'stack') || !step!.smallerGroup) return named;
    const hint = `A CPU driver keeps the private arrays of a whole work-group, here ${formatShape(step!.local!)}, on one stack. If the kernel has large ones, try a smaller work-group.`;
    return { ...named, hints: [hint, ...(problem.hints ?? [])], fixes: [step!.smallerGroup] };
  }

  private async retrace(enough?: number) {
    const found: Problem[] = [];
    const pieces: Trace[] = [];
    let step: LaunchedStep | undefined;
    let crashed = false;
    const byPath = new Map(this.launched.map((known) => [`${known.path}`, known]));
    const seconds = (performance.now() - this.began) / 1000;
    this.onRetrace();
    try {
      await this.worker.typed<typeof Methods>().call(
        'retrace',
        { ...this.request, enough },
        {
          signal: this.signal,
          activity: 'running the job again',
          timeout: Math.max(LEAST_SECONDS, SLOWDOWN * seconds),
          onProgress: ({ launching, overruns = [], events }) => {
            if (launching !== undefined) step = byPath.get(`${launching}`);
            if (events) pieces.push(events);
            const suspects = step ? [step] : this.launched;
            found.push(
              ...withoutSpill(overruns).map((overrun) => overrunProblem(overrun, suspects)),
            );
          },
        },
      );
    } catch (error) {
      // Stop ends only the search: what the run itself showed is still reported.
      crashed = error instanceof ProblemError && error.problems[0]?.kind === 'crash';
    }
    return { found, crashed, step, pieces };
  }
}
