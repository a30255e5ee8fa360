import type { JobPath, Problem, ProblemKind } from '../../shared/problem';
import type { ClType } from '../../shared/types/model';
import type { Origin } from '../source/source-map';

/** Memory that a kernel is given: one of the job's buffers, or a `__local` argument. */
export interface Region {
  /** In the job, for a buffer. */
  readonly name: string;
  /** The kernel's own name for it. */
  readonly argument: string;
  readonly type?: ClType;
  readonly byteLength: number;
  readonly shape?: readonly number[];
  /** Of a buffer in Oclgrind, in decimal. */
  readonly address?: string;
}

/** The launch that a report is about. */
export interface LaunchNote {
  readonly kernel: string;
  /** Among the job's launches, from 1. */
  readonly number?: number;
  readonly path: JobPath;
  readonly global: readonly number[];
  readonly local: readonly number[];
  readonly offset?: readonly number[];
  readonly regions: readonly Region[];
}

/** One report in the user's terms. Those of one kind, place and `subject` are one mistake. */
export interface Finding extends Pick<Problem, 'message' | 'hints' | 'related' | 'fixes'> {
  readonly kind: ProblemKind;
  readonly place: Origin;
  readonly subject?: string;
  /** The job's buffer that an uninitialised value was read from. */
  readonly buffer?: string;
  /** The work-item that made it, by its global ids. */
  readonly workItem?: readonly number[];
  /** It reads something other than the kernel meant to, so other findings may follow from it. */
  readonly taints?: boolean;
  /** It may follow from such a one. An uninitialised value always may. */
  readonly follows?: boolean;
  /** Why it may be no mistake, which makes it a warning. */
  readonly doubt?: string;
  /** It is no finding itself, but gives that doubt to the kernel's uninitialised values. */
  readonly misleads?: boolean;
  /** It replaces the message of another report on the same access. */
  readonly preferred?: boolean;
}
