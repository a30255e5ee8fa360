import type { CacheMode, Measurement } from '../../../../shared/bench/model';
import { fail } from '../../../../shared/problem';
import { rowsByKernel } from '../../../../shared/trace/work';
import type { JobSampler, Pass } from '../../../worker/sampling/sampler';
import { timingOf } from '../../../worker/sampling/timing';
import { launchesIn, timingsIn, type Counted } from './timings';

/** The samples of one job. Creating it takes a first pass, which counts the work and is not timed. */
export class Series {
  readonly passes: Pass[] = [];
  private readonly counted: Counted;

  constructor(
    readonly sampler: JobSampler,
    readonly cache: CacheMode,
  ) {
    const { execution } = sampler;
    const countedWork = execution.countWork();
    const pass = sampler.pass(cache);
    if (!pass.steps.size) {
      const { kernel } = execution.request;
      const what = kernel ? `never launches ${kernel}` : 'launches no kernel';
      fail('input', `The job ${what}, so there is nothing to measure.`, { path: ['steps'] });
    }
    this.counted = { pass, trace: sampler.lastTrace(), work: countedWork() };
  }

  take(warmingUp: boolean): number {
    const pass = this.sampler.pass(this.cache);
    if (!warmingUp) this.passes.push(pass);
    return pass.ns;
  }

  /** The time of each kernel in each pass, over all its launches. */
  kernelTimes(): Map<string, number[]> {
    return new Map(
      rowsByKernel(this.counted.work).map((row) => [
        row.name,
        this.passes.map((pass) => launchesIn(pass, row).ns),
      ]),
    );
  }

  measurement(course: Pick<Measurement, 'warmUps' | 'stoppedBy' | 'result'>): Measurement {
    const { request, buffers, built } = this.sampler.execution;
    return {
      ...timingsIn(this.passes, this.counted),
      total: timingOf(this.passes.map(({ ns }) => ns)),
      params: request.params,
      elements: Object.fromEntries(buffers.slots.map(({ name, length }) => [name, length])),
      only: request.kernel,
      cache: this.cache,
      ...built.runtime.timeSource,
      ...course,
    };
  }
}
