import type {
  BenchProgress,
  BenchReport,
  BenchRequest,
  Measurement,
  SweepPoint,
} from '../../../shared/bench/model';
import { resolveParams } from '../../../shared/job/params';
import { isError, problem, type Problem } from '../../../shared/problem';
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
import { Output } from '../../supervisor/output';
import type * as Methods from './worker/methods';

type Context = TaskContext<BenchProgress>;

async function measure(
  engine: Engine,
  request: BenchRequest,
  { signal, onProgress }: Context,
): Promise<BenchReport> {
  const { cache, minSamples, maxSeconds, maxNoise } = request;
  const settings = { cache, minSamples, maxSeconds, maxNoise };
  const task = new Task(engine, request, signal);
  const output = new Output();
  let measurement: Measurement | undefined;
  let trace: BenchReport['trace'];
  let resultId: string | undefined;
  let phase: BenchProgress['phase'] = 'preparing';

  const report = await task.report(async () => {
    const { worker, job, build } = await prepareJob(task, { role: 'run', onProgress });
    const { guards = true, traced, keep } = request;
    let spilled = false;
    const outcome = await worker
      .typed<typeof Methods>()
      .call(
        'bench',
        { ...job, guards, settings, traced, kept: !!keep?.length },
        {
          signal,
          output,
          activity: () => activityIn(phase),
          timeout: timeoutOf(request),
          renewOnProgress: true,
          onProgress({ stray, ...progress }) {
            phase = progress.phase;
            spilled ||= !!stray?.spilled;
            task.problems.push(...(stray?.problems ?? []));
            onProgress?.(progress);
          },
        },
      )
      .finally(() => (worker.damaged ||= spilled));
    task.problems.push(...outcome.problems);
    ({ measurement, resultId } = outcome);
    engine.results.add(resultId, worker);
    trace = outcome.trace && annotator(job, build)(outcome.trace);
    if (measurement && output.text('stdout')) {
      const message =
        'The kernels call printf, and these times include it. Remove it to measure them.';
      task.problems.push(problem('launch', message, { severity: 'warning' }));
    }
  });
  const printf = measurement ? '' : output.text('stdout');
  const problems = withPhaseHints(report.problems, phase);
  return { ...report, problems, measurement, printf, trace, resultId };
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
export const benchJob = (engine: Engine, request: BenchRequest, context: Context = {}) =>
  request.sweep
    ? sweep(engine, request, request.sweep, context)
    : measure(engine, request, context);
