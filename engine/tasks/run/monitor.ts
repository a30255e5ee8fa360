import { isError, ProblemError, type Problem } from '../../../shared/problem';
import { timeoutOf, type RunProgress } from '../../../shared/task';
import { joinTraces } from '../../../shared/trace/columns';
import type { Trace } from '../../../shared/trace/model';
import { annotator, activityIn, type PreparedJob, type Task } from '../../pipeline';
import { Output } from '../../supervisor/output';
import { FaultFinder } from './fault';
import { simulatorProblems } from './simulator-reports';
import type * as Methods from './worker/methods';
import type { RunUpdate } from './worker/run';

const SLOW_SIMULATOR =
  'A simulator is about 100 times slower than a CPU. The filter "not simulator" leaves it out.';

/** One run of a prepared job. What it has heard is kept, however the run ends. */
export class RunMonitor {
  readonly output = new Output();
  readonly problems: Problem[] = [];
  phase: RunProgress['phase'] = 'preparing';
  /** A guard band or the simulator caught a kernel. */
  faulted = false;
  private pieces: Trace[] = [];

  constructor(
    private readonly task: Task,
    private readonly onProgress?: (progress: RunProgress) => void,
  ) {}

  get trace(): Trace {
    return joinTraces(this.pieces);
  }

  /** Gives nothing if the run failed before it had results. Throws `Stopped`. */
  async run({ worker, job, build, device: { simulator }, loaded }: PreparedJob) {
    const { output, problems, onProgress } = this;
    const { engine, request, signal } = this.task;
    const annotate = annotator(job, build);
    const faults = new FaultFinder(worker, job, signal, () => onProgress?.({ phase: 'retracing' }));
    const onUpdate = (update: RunUpdate) => {
      faults.onUpdate(update);
      const events = update.events && annotate(update.events);
      if (events) this.pieces.push(events);
      if (events) onProgress?.({ phase: update.phase, events });
      else if (!update.unfinished) onProgress?.({ phase: update.phase });
      this.phase = update.phase;
    };

    const activity = () => activityIn(this.phase);
    const options = { signal, timeout: timeoutOf(request), output, activity, onProgress: onUpdate };
    const ran = await worker
      .typed<typeof Methods>()
      .call('run', job, options)
      .catch((error: unknown) => {
        if (error instanceof ProblemError) return error;
        throw error;
      });
    problems.push(...(await faults.overrunProblems()));
    // Only now: the search for the step may have made the same writes in a new process.
    worker.damaged ||= faults.spilled;
    if (simulator)
      problems.push(...simulatorProblems(output.text('stderr'), loaded, faults.launched, job));
    this.faulted = problems.some(isError);

    if (!(ran instanceof ProblemError)) {
      problems.push(...ran.problems);
      engine.results.add(ran.resultId, worker);
      return ran;
    }
    for (const cause of ran.problems) {
      const slow = simulator && cause.kind === 'timeout' && this.phase !== 'preparing';
      const problem = slow ? { ...cause, hints: [...(cause.hints ?? []), SLOW_SIMULATOR] } : cause;
      problems.push(...(this.phase === 'running' ? await faults.place(problem) : [problem]));
    }
    this.pieces = faults.retraced?.map(annotator(job, build)) ?? this.pieces;
    return undefined;
  }
}
