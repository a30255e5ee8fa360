import { createContext, useContext } from 'react';
import type { Scope } from '../../shared/expression/compile';
import type { Guess } from '../../shared/job/guess';
import type { Job } from '../../shared/job/schema';
import type { KernelInfo } from '../../shared/kernel';
import type { JobPath, Problem } from '../../shared/problem';

export interface JobView {
  readonly job: Job;
  readonly kernels: readonly KernelInfo[];
  /** The params, and inside a loop its counter at the first pass. */
  readonly scope: Scope;
  /** Those that point at a value of the job. */
  readonly problems: readonly Problem[];
  /** `place` is where this job has the value. */
  readonly guesses: readonly (Guess & { readonly place: JobPath })[];
}

export const JobContext = createContext<JobView | undefined>(undefined);

export const useJobView = (): JobView => useContext(JobContext)!;

/** The problems at `path`, and with `deep` those inside its value too. */
export function useProblemsAt(path: JobPath, deep = false): Problem[] {
  return useJobView().problems.filter(
    (problem) =>
      (deep || problem.path!.length === path.length) &&
      path.every((key, i) => key === problem.path![i]),
  );
}

/** Why the value at `path` was guessed, if it is a guess or part of one. */
export const useGuessAt = (path: JobPath): string | undefined =>
  useJobView().guesses.find(({ place }) => place.every((key, i) => key === path[i]))?.reason;
