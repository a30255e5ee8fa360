import type { BenchProgress, BenchSettings, Measurement } from '../../../../shared/bench/model';
import { fail, type Problem } from '../../../../shared/problem';
import { median, Moments } from '../../../../shared/statistics/summary';
import type { RunOutput } from '../../../../shared/task';
import type { ExecuteRequest } from '../../../protocol/requests';
import { compileExpectations } from '../../../worker/expect/expect';
import { keepResult } from '../../../worker/results';
import { sample } from '../../../worker/sampling/sample';
import { JobSampler, type Pass } from '../../../worker/sampling/sampler';
import type { StrayWrites } from '../../../worker/sampling/stray-writes';
import { timingOf } from '../../../worker/sampling/timing';
import { timingsIn } from './timings';

const PROGRESS_MS = 100;
/** Progress gives the median of only the newest samples, so that it costs the same throughout. */
const PROGRESS_SAMPLES = 1000;

interface BenchCall extends ExecuteRequest {
  readonly settings: BenchSettings;
  readonly traced?: boolean;
  readonly kept?: boolean;
}

export interface BenchUpdate extends BenchProgress {
  /** Told before the reply: writes beyond a band may yet crash the driver, as it frees the memory. */
  readonly stray?: StrayWrites;
}

/**
 * Measures a job's kernels, then holds the last sample's results to the job's expectations. It
 * measures nothing if they write outside their buffers.
 */
export function bench(
  { settings, traced, kept, ...request }: BenchCall,
  report: (update: BenchUpdate) => void,
): RunOutput & { measurement?: Measurement; problems: Problem[] } {
  const { cache = 'warm', ...rule } = settings;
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

  const countedWork = execution.countWork();
  const first = sampler.pass(cache);
  if (!first.steps.size) {
    const what = request.kernel ? `never launches ${request.kernel}` : 'launches no kernel';
    fail('input', `The job ${what}, so there is nothing to measure.`, { path: ['steps'] });
  }
  const counted = { pass: first, trace: sampler.lastTrace(), work: countedWork() };

  const passes: Pass[] = [];
  const moments = new Moments();
  let reported = -Infinity;
  const { values, warmUps, stoppedBy } = sample((warmingUp) => {
    if (performance.now() - reported >= PROGRESS_MS) {
      const newest = passes.slice(-PROGRESS_SAMPLES).map(({ ns }) => ns);
      const sampled = { samples: passes.length, medianNs: median(newest), noise: moments.noise };
      report({ phase: 'running', sampled: passes.length ? sampled : undefined });
      reported = performance.now();
    }
    const pass = sampler.pass(cache);
    if (!warmingUp) moments.add(passes[passes.push(pass) - 1]!.ns);
    return pass.ns;
  }, rule);

  report({ phase: 'checking' });
  const checked = Object.keys(expect).length > 0;
  if (checked || kept) execution.download();
  const mismatches = expectations.mismatches();
  return {
    problems: [...execution.warnings, ...mismatches],
    trace: traced ? sampler.lastTrace() : undefined,
    resultId: kept ? keepResult(execution.buffers.takeResults()) : undefined,
    measurement: {
      ...timingsIn(passes, counted),
      total: timingOf(values),
      params: request.params,
      elements: Object.fromEntries(
        execution.buffers.slots.map(({ name, length }) => [name, length]),
      ),
      only: request.kernel,
      cache,
      ...execution.built.runtime.timeSource,
      warmUps: warmUps + (request.guards ? 2 : 1),
      stoppedBy,
      result: !checked ? 'unchecked' : mismatches.length ? 'wrong' : 'right',
    },
  };
}
