import type { Fix, JobPath, Problem } from '../../shared/problem';

/** The band before a buffer, and the least after it. A multiple of any device's alignment. */
export const NARROW_BAND = 64 * 1024;

/** A step that has launched its kernel. */
export interface LaunchedStep {
  readonly kernel: string;
  readonly path: JobPath;
  /** Of its first launch. */
  readonly global: readonly number[];
  readonly local?: readonly number[];
  /** The buffers among its arguments. */
  readonly buffers: readonly string[];
  /** Present if its work-groups are large enough to be the cause of a crash. */
  readonly smallerGroup?: Fix;
}

/** What was written to one guard band. */
export interface Overrun {
  readonly buffer: string;
  /** The buffer's, in elements. */
  readonly length: number;
  /** The number of elements written, and the lowest and highest index. Negative before the start. */
  readonly count: number;
  readonly first: number;
  readonly last: number;
  /** The writes reach the band's outer edge, and may go on beyond it. */
  readonly beyond: boolean;
}

/** An output that still holds zeros, which a kernel may or may not have put there. */
export interface SuspectOutput {
  readonly buffer: string;
  /** No step reads it, so a run that starts it with other contents goes the same way. */
  readonly testable: boolean;
  /** What can be said without such a run. */
  readonly warning?: Problem;
}
