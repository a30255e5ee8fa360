import type { JobPath } from '../../shared/problem';
import type { ClType } from '../../shared/types/model';

/** Starts a line that the worker writes among Oclgrind's reports, so that the order is kept. */
export const NOTE_PREFIX = 'clwb launch ';

/** Memory that a kernel is given: one of the job's buffers, or a `__local` argument. */
export interface Region {
  /** In the job, for a buffer. */
  readonly name: string;
  /** The kernel's own name for it. */
  readonly argument: string;
  readonly type?: ClType;
  readonly byteLength: number;
  readonly shape?: readonly number[];
  /** In decimal. Absent for `__local` memory. */
  readonly address?: string;
}

/** What the reports that follow are about. */
export interface LaunchNote {
  readonly kernel: string;
  readonly path: JobPath;
  readonly global: readonly number[];
  readonly local: readonly number[];
  readonly regions: readonly Region[];
}
