import type { AgainstReport } from '../../../shared/bench/against';
import type {
  BenchProgress,
  BenchReport,
  BenchRequest,
  SweepPoint,
} from '../../../shared/bench/model';
import { resolveParams } from '../../../shared/job/params';
import { isError, problem, problemsOf, type Problem } from '../../../shared/problem';
import { timeoutOf, type TaskContext } from '../../../shared/task';
import {
  annotator,
  loadJob,
  activityIn,
  withPhaseHints,
  prepareJob,
  openDevice,
  Task,
  type Engine,
} from '../../pipeline';
import { Stopped } from '../../supervisor/failures';
import { Output } from '../../supervisor/output';
import { againstOf, failureOf, outputProblems, type OtherJob } from './against';
import { withCounts } from './counted';
import type * as Methods from './worker/methods';

type Context = TaskContext<BenchProgress>;

export interface BenchOrder extends BenchRequest {
  /** Runs in turns with the job, unless that is swept. */
  readonly other?: OtherJob;
}

async function measure(
  engine: Engine,
  request: BenchOrder,
  context: Context,
): Promise<AgainstReport> {
  const { signal, onProgress } = context;
  const { cache, minSamples, maxSeconds, maxNoise, other } = request;
  const settings = { cache, minSamples, maxSeconds, maxNoise };
  const task = new Task(engine, request, signal);
  const otherTask = other && new Task(engine, other.request, signal);
  const output = new Output();
  let found: Pick<AgainstReport, 'measurement' | 'trace' | 'resultId' | 'against'> = {
    measurement: undefined,
  };
  let phase: BenchProgress['phase'] = 'preparing';
  let othersTurn = false;

  async function work() {
    const { worker, job, build, device } = await prepareJob(task, { role: 'run', onProgress });
    const { guards = true, traced, keep } = request;
    othersTurn = !!otherTask;
    const beside = otherTask && (await prepareJob(otherTask, { role: 'run', device }));
    const otherJob = beside && { ...beside.job, guards };
    let spilled = false;
    const outcome = await worker
      .typed<typeof Methods>()
      .call(
        'bench',
        { ...job, guards, settings, traced, kept: !!keep?.length, other: otherJob },
        {
          signal,
          output,
          activity: () => activityIn(phase),
          timeout: timeoutOf(request),
          renewOnProgress: true,
          onProgress({ stray, other = false, ...progress }) {
            [phase, othersTurn] = [progress.phase, other];
            spilled ||= !!stray?.spilled;
            if (!other) task.problems.push(...(stray?.problems ?? []));
            onProgress?.(progress);
          },
        },
      )
      .finally(() => (worker.damaged ||= spilled));
    const { measurement, resultId } = outcome;
    task.problems.push(...outcome.problems);
    engine.results.add(resultId, worker);
    found = {
      measurement,
      resultId,
      trace: outcome.trace && annotator(job, build)(outcome.trace),
      against: outcome.other && againstOf(other!, outcome.other, measurement!, device),
    };
    if (outcome.other) task.problems.push(...outputProblems(other!, outcome.other));
    if (measurement && request.count && !device.simulator) {
      [phase, othersTurn] = ['checking', false];
      onProgress?.({ phase });
      found = { ...found, measurement: await withCounts(task, device, measurement) };
    }
    if (measurement && output.text('stdout')) {
      const who = other ? `The kernels, or those of ${other.name},` : 'The kernels';
      const message = `${who} call printf, and these times include it. Remove it to measure them.`;
      task.problems.push(problem('launch', message, { severity: 'warning' }));
    }
  }

  let failure: Problem[] | undefined;
  const report = await task.report(() =>
    work().catch((error: unknown) => {
      if (!othersTurn || error instanceof Stopped) throw error;
      failure = failureOf(other!, problemsOf(error).map(otherTask!.locate));
    }),
  );
  if (failure) {
    // With no build in it, the history does not keep this as a failure of the job.
    if (other!.required)
      return { status: 'failed', device: report.device, problems: failure, printf: '' };
    const alone = await measure(engine, { ...request, other: undefined }, context);
    return { ...alone, problems: [...alone.problems, ...failure] };
  }
  const printf = found.measurement ? '' : output.text('stdout');
  return { ...report, ...found, problems: withPhaseHints(report.problems, phase), printf };
}

/** What every value has in common is said once. */
function problemsOfSweep(param: string, points: readonly SweepPoint[]): Problem[] {
  const common = ({ message }: Problem) =>
    points.every(({ problems }) => problems.some((other) => other.message === message));
  return points.flatMap(({ value, problems }, i) =>
    problems.flatMap((found) => {
      if (points.length > 1 && common(found)) return i ? [] : found;
      return { ...found, message: `With ${param} = ${value}: ${found.message}` };
    }),
  );
}

/** A value with which the job fails is one point's problem, and the sweep goes on. */
async function sweep(
  engine: Engine,
  request: BenchRequest,
  { param, values }: NonNullable<BenchRequest['sweep']>,
  { signal, onProgress }: Context,
): Promise<BenchReport> {
  const at = (value: number) => ({ ...request, set: { ...request.set, [param]: String(value) } });
  const task = new Task(engine, request, signal);
  const checked = await task.report(async () => {
    const loaded = loadJob(task);
    await openDevice(task, { role: 'run', loaded });
    if (!loaded.bare) resolveParams(loaded.job, at(values[0]!).set);
  });
  if (checked.status === 'failed') return { ...checked, printf: '' };

  const points: SweepPoint[] = [];
  let last: BenchReport = { ...checked, printf: '' };
  let build: BenchReport['build'];
  for (const value of values) {
    const done = { param, points: [...points] };
    last = await measure(engine, at(value), {
      signal,
      onProgress: (progress) => onProgress?.({ ...progress, sweep: done }),
    });
    if (last.stopped) break;
    if (last.measurement || !build) build = last.build;
    points.push({ value, measurement: last.measurement, problems: last.problems });
  }

  const problems = problemsOfSweep(param, points);
  const status = last.stopped || problems.some(isError) ? 'failed' : 'ok';
  return { ...last, build, status, problems, measurement: undefined, sweep: { param, points } };
}

/** Measures a job's kernels: once, or for each value of a param. */
export function benchJob(
  engine: Engine,
  { other, ...request }: BenchOrder,
  context: Context = {},
): Promise<AgainstReport> {
  if (request.sweep) return sweep(engine, request, request.sweep, context);
  return measure(engine, { ...request, other }, context);
}
