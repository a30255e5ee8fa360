import type { Job, Numeric } from './schema';

/** In a param's expression, this name is 1 on a GPU and 0 on any other device. */
export const GPU = 'GPU';

export const usesGpu = (value: Numeric | undefined): boolean =>
  String(value).split(/\W+/).includes(GPU);

/** A job that has a param of that name keeps its own. */
export const followsDevice = ({ params = {} }: Pick<Job, 'params'>): boolean =>
  !Object.hasOwn(params, GPU) && Object.values(params).some(usesGpu);

/** The job with `GPU` as one more param, if its params use that. */
export const withGpu = <Some extends Pick<Job, 'params'>>(job: Some, onGpu: boolean): Some =>
  followsDevice(job) ? { ...job, params: { ...job.params, [GPU]: Number(onGpu) } } : job;
