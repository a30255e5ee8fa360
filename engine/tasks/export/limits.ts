import { allSteps } from '../../../shared/job/dependencies';
import { programsOf } from '../../../shared/job/programs';
import { readsBefore } from '../../../shared/job/reads';
import type { Job } from '../../../shared/job/schema';
import { fail, formatPath, type JobPath } from '../../../shared/problem';

/** Refuses a job that has a key for which no code is written. */
export function checkExportable(job: Job): void {
  const refuse = (path: JobPath) =>
    fail('input', `Export can't write ${formatPath(path)} into a host program.`, { path });
  for (const { step, path } of allSteps(job.steps))
    for (const { key } of readsBefore(step)) refuse([...path, key]);
  if (job.programs) refuse(['programs']);
  for (const { keys, path } of programsOf(job))
    for (const key of ['link', 'linkOptions', 'binary'] as const)
      if (key in keys) refuse([...path, key]);
  for (const [name, spec] of Object.entries(job.buffers ?? {})) {
    for (const key of ['in', 'svm'] as const) if (spec[key]) refuse(['buffers', name, key]);
    for (const key of ['rowPitch', 'slicePitch'] as const)
      if (spec.image?.[key]) refuse(['buffers', name, 'image', key]);
  }
}
