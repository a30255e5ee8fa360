import type { Scope } from '../../../shared/expression/compile';
import type { JobPath } from '../../../shared/problem';
import type { Execution } from '../execution';

/** A step, checked and made ready. Calling it enqueues its commands. */
export type Action = () => void;

export interface StepContext {
  readonly execution: Execution;
  /** The params, and the counters of the loops around the step. */
  readonly scope: Scope;
  readonly path: JobPath;
}
