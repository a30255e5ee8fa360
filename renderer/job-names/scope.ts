import { isRealGpu } from '../../shared/device/choice';
import type { Scope } from '../../shared/expression/scope';
import { withGpu } from '../../shared/job/gpu';
import { valueAt } from '../../shared/job/json';
import { paramScope } from '../../shared/job/params';
import type { Job } from '../../shared/job/schema';
import { withShapes, type Shapes } from '../../shared/job/shapes';
import { useJob } from '../job/store';
import { notYet } from './preview';

/** The sizes that a job may ask for, whether or not their files have been read. */
export const laterSizes = (job: unknown): Scope => ({
  names: () => [],
  value(name) {
    const [, buffer, file] = /^size\((?:(\w+)|('.*'))/.exec(name) ?? [];
    return file || (buffer && valueAt(job, ['buffers', buffer])) ? notYet : undefined;
  },
});

/** The job with `GPU` as the device of the last build makes it. */
export const onDevice = <Some extends Pick<Job, 'params'>>(job: Some): Some =>
  withGpu(job, isRealGpu(useJob.getState().device));

/** What a job's expressions come to before it runs. `shapes` may be those of an earlier text. */
export function scopeOfJob(job: Job, shapes: Shapes = {}): Scope {
  const open = Object.entries(shapes).filter(([name]) => !job.buffers?.[name]?.shape.length);
  const params = paramScope(
    withShapes(onDevice(job), Object.fromEntries(open)),
    {},
    laterSizes(job),
  );
  return { ...params, element: (name) => (valueAt(job, ['buffers', name]) ? notYet : undefined) };
}
