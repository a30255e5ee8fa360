import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Resources } from '../../../../native-bridge';
import type { TimeChange, TimeChanges } from '../../../../shared/bench/comparison';
import { ProblemError } from '../../../../shared/problem';
import { comparePairs } from '../../../../shared/statistics/paired';
import { median } from '../../../../shared/statistics/summary';
import type { Drift } from '../../../../shared/statistics/verdict';
import { chunksIn } from '../../../data/chunks';
import { withoutUpload } from '../../../job/uses';
import type { ExecuteRequest } from '../../../protocol/requests';
import type { Execution } from '../../../worker/execution';
import { JobSampler } from '../../../worker/sampling/sampler';
import { strayWrites, type StrayWrites } from '../../../worker/sampling/stray-writes';
import { isOutput, sameContents, type OtherBuffer } from './outputs';
import type { Series } from './series';

/** All that the memory of a job's buffers depends on. */
const layoutOf = ({ buffers, request }: Execution) => ({
  slots: buffers.slots.map(({ name, type, shape, image, pitches, view, svm }) => {
    return { name, type, shape, image, pitches, view, svm };
  }),
  notUploaded: withoutUpload(request.job),
});

function hashesOf({ buffers }: Execution): string[] {
  return buffers.slots.map((slot) => {
    const hash = createHash('sha1');
    if (isOutput(slot))
      for (const { view } of chunksIn(slot, buffers.contents(slot))) hash.update(view);
    return hash.digest('base64');
  });
}

/** The version that a job is measured against. Creating it runs it alone, for its outputs. */
export class OtherVersion implements Disposable {
  readonly buffers: readonly OtherBuffer[];
  private readonly layout: ReturnType<typeof layoutOf>;
  private readonly resources = new Resources();

  constructor(
    private readonly request: ExecuteRequest,
    onRun: (stray?: StrayWrites) => void,
  ) {
    using sampler = new JobSampler(request);
    const { execution } = sampler;
    const [first, second] = [0, 1].map(() => {
      execution.upload();
      execution.runSteps();
      const stray = strayWrites(execution);
      onRun(stray);
      if (stray) throw new ProblemError([...stray.problems]);
      execution.download();
      return hashesOf(execution);
    });
    this.layout = layoutOf(execution);
    this.buffers = execution.buffers.takeResults().map((buffer, i) => {
      for (const memory of new Set([buffer.initial, buffer.contents])) this.resources.own(memory);
      return { ...buffer, unsteady: first![i] !== second![i] };
    });
  }

  /**
   * Runs it on the job's own buffers where they are the same, since where memory lies can change a
   * time by several percent. It must be called before the job's first pass.
   */
  samplerBeside(job: JobSampler): JobSampler {
    const { buffers } = job.execution;
    const shared =
      isDeepStrictEqual(this.layout, layoutOf(job.execution)) &&
      buffers.slots.every((slot, i) =>
        sameContents(slot, buffers.initial(slot), this.buffers[i]!.initial),
      );
    return new JobSampler({ ...this.request, guards: false }, shared ? job : undefined);
  }

  [Symbol.dispose](): void {
    this.resources.release();
  }
}

/** Of two series whose passes were taken in pairs. */
export function changesBetween(before: Series, after: Series, margin: Drift): TimeChanges {
  const changeOf = (old: number[], now: number[]): TimeChange => ({
    ...comparePairs(old, now, margin),
    beforeNs: median(old),
    afterNs: median(now),
  });
  const totalsOf = ({ passes }: Series) => passes.map(({ ns }) => ns);
  const earlier = before.kernelTimes();
  return {
    kernels: [...after.kernelTimes()].flatMap(([name, times]) =>
      earlier.has(name) ? { name, ...changeOf(earlier.get(name)!, times) } : [],
    ),
    total: changeOf(totalsOf(before), totalsOf(after)),
  };
}
