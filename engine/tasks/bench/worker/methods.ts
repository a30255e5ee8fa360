import type { TimeChanges } from '../../../../shared/bench/comparison';
import type { BenchProgress, BenchSettings, Measurement } from '../../../../shared/bench/model';
import type { Problem } from '../../../../shared/problem';
import { marginOf } from '../../../../shared/statistics/paired';
import { median, Moments } from '../../../../shared/statistics/summary';
import type { RunOutput } from '../../../../shared/task';
import type { ExecuteRequest } from '../../../protocol/requests';
import { compileExpectations } from '../../../worker/expect/expect';
import { keepResult } from '../../../worker/results';
import { sample, sampleInTurns } from '../../../worker/sampling/sample';
import { JobSampler } from '../../../worker/sampling/sampler';
import type { StrayWrites } from '../../../worker/sampling/stray-writes';
import { changesBetween, OtherVersion } from './other';
import { compareOutputs, type OutputComparison } from './outputs';
import { Series } from './series';

const PROGRESS_MS = 100;
/** Progress gives the median of only the newest samples, so that it costs the same throughout. */
const PROGRESS_SAMPLES = 1000;

interface BenchCall extends ExecuteRequest {
  readonly settings: BenchSettings;
  readonly traced?: boolean;
  readonly kept?: boolean;
  /** A job to run in turns with this one. */
  readonly other?: ExecuteRequest;
}

export interface BenchUpdate extends BenchProgress {
  /** Told before the reply: writes beyond a band may yet crash the driver, as it frees the memory. */
  readonly stray?: StrayWrites;
  /** A failure from now on is the other job's. */
  readonly other?: boolean;
}

/** What the turns showed of the other job. */
export interface OtherOutcome extends OutputComparison {
  readonly measurement: Measurement;
  readonly times: TimeChanges;
}

interface BenchOutcome extends RunOutput {
  readonly measurement?: Measurement;
  readonly other?: OtherOutcome;
  readonly problems: Problem[];
}

/** Gives the function to call before each sample. */
function progressOf({ passes }: Series, report: (update: BenchUpdate) => void): () => void {
  const moments = new Moments();
  let reported = -Infinity;
  return () => {
    if (performance.now() - reported < PROGRESS_MS) return;
    for (const { ns } of passes.slice(moments.count)) moments.add(ns);
    const newest = passes.slice(-PROGRESS_SAMPLES).map(({ ns }) => ns);
    const sampled = { samples: passes.length, medianNs: median(newest), noise: moments.noise };
    report({ phase: 'running', sampled: passes.length ? sampled : undefined });
    reported = performance.now();
  };
}

/**
 * Measures a job's kernels, then holds the last sample's results to the job's expectations, and to
 * the other job's. It measures nothing if they write outside their buffers.
 */
export function bench(
  { settings, traced, kept, other, ...request }: BenchCall,
  report: (update: BenchUpdate) => void,
): BenchOutcome {
  const { cache = 'warm', ...rule } = settings;
  if (other) report({ phase: 'running', other: true });
  using version =
    other && new OtherVersion(other, (stray) => report({ phase: 'running', other: true, stray }));

  report({ phase: 'preparing' });
  using sampler = new JobSampler(request);
  const { execution } = sampler;
  const expect = request.kernel ? {} : (execution.request.job.expect ?? {});
  const expectations = compileExpectations(expect, execution);

  report({ phase: 'running' });
  if (request.guards) {
    const stray = sampler.guardedPass();
    report({ phase: 'running', stray });
    if (stray) return { problems: execution.warnings };
  }

  if (version) report({ phase: 'running', other: true });
  using beside = version?.samplerBeside(sampler);
  const otherSeries = beside && new Series(beside, cache);
  report({ phase: 'running' });
  const series = new Series(sampler, cache);

  const progress = progressOf(series, report);
  // With buffers of its own, each side first has to bring them back into the caches.
  const rewarms = beside && !beside.lender && cache === 'warm';
  const takeFrom = (side: Series) => (warmingUp: boolean) => {
    progress();
    if (rewarms) side.take(true);
    return side.take(warmingUp);
  };
  const margin = marginOf(execution.built.runtime.device);
  const { warmUps, stoppedBy } = otherSeries
    ? sampleInTurns({ before: takeFrom(otherSeries), after: takeFrom(series) }, margin, rule)
    : sample(takeFrom(series), rule);
  // The other job may have had the last turn on these buffers.
  if (beside) takeFrom(series)(true);

  report({ phase: 'checking' });
  const checked = Object.keys(expect).length > 0;
  if (checked || kept || version) execution.download();
  const mismatches = expectations.mismatches();
  const course = { warmUps: warmUps + (request.guards ? 2 : 1), stoppedBy };
  return {
    problems: [...execution.warnings, ...mismatches],
    other: otherSeries && {
      ...compareOutputs(execution.buffers, version!.buffers, expectations.targets()),
      measurement: otherSeries.measurement({ ...course, result: 'unchecked' }),
      times: changesBetween(otherSeries, series, margin),
    },
    trace: traced ? sampler.lastTrace() : undefined,
    resultId: kept ? keepResult(execution.buffers.takeResults()) : undefined,
    measurement: series.measurement({
      ...course,
      result: !checked ? 'unchecked' : mismatches.length ? 'wrong' : 'right',
    }),
  };
}
