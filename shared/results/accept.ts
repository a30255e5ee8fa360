import { followsDevice } from '../job/gpu';
import type { Job } from '../job/schema';
import { fail, isError, type JobEdit, type Problem } from '../problem';

/** A wrong result may be accepted. One that a kernel left by writing out of bounds may not. */
export function refuseFaultyRun(problems: readonly Problem[]): void {
  if (problems.some((found) => isError(found) && !found.mismatch))
    fail(
      'input',
      'The run had errors, so its values are not fit to be expected. Mend those first.',
    );
}

/** A file fits one set of sizes. */
export const sizesCaveat = (job: Job): string =>
  followsDevice(job)
    ? "The job's params depend on GPU, so on a device of the other kind these values may not fit, and the run fails."
    : '';

/** Makes the job expect a file's values of a buffer. The tolerance stays. */
export function expectingFile(job: Job, buffer: string, file: string): JobEdit {
  const { atol, rtol, ulp } = job.expect?.[buffer] ?? {};
  const entries = Object.entries({ file, atol, rtol, ulp });
  const value = Object.fromEntries(entries.filter(([, given]) => given !== undefined));
  return { path: ['expect', buffer], value };
}
