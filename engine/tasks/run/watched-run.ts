import { isError, ProblemError, type Problem } from '../../../shared/problem';
import type { BuildSummary, RunProgress, TaskContext } from '../../../shared/task';
import { joinTraces } from '../../../shared/trace/columns';
import type { Trace } from '../../../shared/trace/model';
import { annotator } from '../../pipeline/annotate';
import { activityIn } from '../../pipeline/phases';
import type { ExecuteRequest } from '../../protocol/requests';
import type { SourceMap } from '../../source/source-map';
import { Output } from '../../supervisor/output';
import type { Worker } from '../../supervisor/worker';
import type { ResultOf } from '../../worker/methods';
import { FaultFinder } from './fault';
import { simulatorProblems } from './simulator-reports';
import type { RunNews } from './worker/run';

const SLOW_SIMULATOR =
  'A simulator is about 100 times slower than a CPU. The filter "not simulator" leaves it out.';

interface Setting extends TaskContext<RunProgress> {
  readonly build: BuildSummary;
  readonly map: SourceMap;
  readonly simulator: boolean;
  readonly timeout: number;
}

/** One run of a prepared job. What it has heard is kept, however the run ends. */
export class WatchedRun {
  readonly output = new Output();
  readonly problems: Problem[] = [];
  phase: RunProgress['phase'] = 'preparing';
  /** A kernel wrote beyond a guard band, so the worker is good for nothing but these results. */
  spilled = false;
  /** A guard band or the simulator caught a kernel. */
  faulted = false;
  private pieces: Trace[] = [];

  get trace(): Trace {
    return joinTraces(this.pieces);
  }

  /** Gives nothing if the run failed before it had results. Throws `Stopped`. */
  async run(
    worker: Worker,
    job: ExecuteRequest,
    { build, map, simulator, timeout, signal, onProgress }: Setting,
  ): Promise<ResultOf<'run'> | undefined> {
    const { output, problems } = this;
    const annotate = annotator(job, build);
    const faults = new FaultFinder(worker, job, signal, () => onProgress?.({ phase: 'retracing' }));
    const hear = (news: RunNews) => {
      faults.hear(news);
      const events = news.events && annotate(news.events);
      if (events) this.pieces.push(events);
      if (events) onProgress?.({ phase: news.phase, events });
      else if (!news.unfinished) onProgress?.({ phase: news.phase });
      this.phase = news.phase;
    };

    const activity = () => activityIn(this.phase);
    const options = { signal, timeout, output, activity, onProgress: hear };
    const ran = await worker.call('run', job, options).catch((error: unknown) => {
      if (error instanceof ProblemError) return error;
      throw error;
    });
    this.spilled = faults.spilled;
    problems.push(...(await faults.overrunProblems()));
    if (simulator)
      problems.push(...simulatorProblems(output.text('stderr'), map, faults.launched, job));
    this.faulted = problems.some(isError);

    if (!(ran instanceof ProblemError)) {
      problems.push(...ran.problems);
      return ran;
    }
    for (const cause of ran.problems) {
      const slow = simulator && cause.kind === 'timeout';
      const problem = slow ? { ...cause, hints: [...(cause.hints ?? []), SLOW_SIMULATOR] } : cause;
      problems.push(...(this.phase === 'running' ? await faults.place(problem) : [problem]));
    }
    this.pieces = faults.retraced?.map(annotator(job, build)) ?? this.pieces;
    return undefined;
  }
}
