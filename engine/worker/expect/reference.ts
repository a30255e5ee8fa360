import type { Expectation, Step } from '../../../shared/job/schema';
import { findBuiltKernel } from '../../../shared/kernel';
import { fail, ProblemError, type JobPath, type Problem } from '../../../shared/problem';
import { listOf } from '../../../shared/text/quote';
import { replaceKernels } from '../../job/reference';
import { Execution } from '../execution';

export type Reference = NonNullable<Expectation['reference']>;

/** The steps that compute what is expected. */
export function referenceSteps(reference: Reference, { programs, request }: Execution): Step[] {
  if (typeof reference !== 'string')
    return (findBuiltKernel(programs, reference.kernel), [reference]);
  const replaced = new Set<string>();
  const { name } = findBuiltKernel(programs, reference);
  const steps = replaceKernels(request.job.steps, name, replaced);
  if (replaced.size !== 1) {
    fail(
      'input',
      `The job launches ${listOf([...replaced], 'and') || 'no kernel'}, so ${reference} can't stand in for one kernel. ` +
        `Give a whole launch: { "kernel": "${reference}", "global": [...], "args": {...} }.`,
    );
  }
  if (replaced.has(reference)) {
    fail('input', `${reference} is the kernel under test, so it can't be its own reference.`);
  }
  return steps;
}

/** Refuses steps that could not run. They have buffers of their own, and are off the timeline. */
export function withReference(
  steps: Step[],
  { request }: Execution,
  path: JobPath,
  use?: (execution: Execution) => void,
): void {
  const relocate = (problem: Problem): Problem => ({
    ...problem,
    message: `In the reference: ${problem.message}`,
    path,
    // They would change the job's own steps.
    fixes: undefined,
  });
  try {
    using execution = new Execution({ ...request, job: { ...request.job, steps } });
    use?.(execution);
  } catch (error) {
    throw error instanceof ProblemError ? new ProblemError(error.problems.map(relocate)) : error;
  }
}
