import * as z from 'zod';
import type { Problem, ProblemKind } from '../problem';
import { jobRequestSchema, type InspectReport, type RunOutput } from '../task';

/** The simulator is far slower than a device, so it is given this many times as long. */
export const CHECK_TIME_FACTOR = 10;
/** The most passes of a loop in a quick pass. Three show a swap there and back. */
export const QUICK_PASSES = 3;
/** From this many work-items in all, a whole check takes long enough to offer a quick one. */
const LARGE_WORK_ITEMS = 250_000;

const FINDING_KINDS: readonly ProblemKind[] = [
  'out-of-bounds',
  'race',
  'divergence',
  'uninitialized',
  'arithmetic',
];

/** A timeout that names a work-item is a loop that did not end. */
export const isFinding = ({ kind, workItem }: Problem): boolean =>
  FINDING_KINDS.includes(kind) || (kind === 'timeout' && !!workItem);

/** A run can tell that a kernel crashed, hung, overran or made a NaN, but not where. */
export const lacksLine = ({ kind, occurrences, element, call }: Problem): boolean =>
  kind === 'crash' ||
  (kind === 'timeout' && !call) ||
  (kind === 'out-of-bounds' && !occurrences) ||
  (kind === 'launch' && !!element);

/** What a check on the device can be limited to. It always keeps to bounds, barriers and loops. */
export const NATIVE_CHECKS = ['bounds', 'races', 'uninitialized', 'arithmetic'] as const;

export const checkRequestSchema = jobRequestSchema.extend({
  /** Run only the first and last work-group of each launch, and a few passes of each loop. */
  quick: z.boolean().optional(),
  /** Check on the job's own device. With `preferred`, the simulator stands in where that can't be. */
  native: z.union([z.boolean(), z.literal('preferred')]).optional(),
  only: z.array(z.enum(NATIVE_CHECKS)).optional(),
  /** How many passes of loops a work-item may make on the device. */
  passes: z.number().int().positive().optional(),
});
export type CheckRequest = z.infer<typeof checkRequestSchema>;

/** How much a job asks for. A loop that may end early counts as one pass. */
export interface Workload {
  readonly launches: number;
  readonly workItems: number;
  readonly bufferBytes: number;
}

export const isLarge = ({ workItems }: Workload): boolean => workItems >= LARGE_WORK_ITEMS;

export interface Traffic {
  readonly count: number;
  readonly bytes: number;
}

export const MEMORY_SPACES = ['global', 'constant', 'local', 'private'] as const;
export type MemorySpace = (typeof MEMORY_SPACES)[number];

/** What one kernel executed over all its launches, compiled without optimisation. */
export interface KernelCounts {
  readonly name: string;
  readonly launches: number;
  readonly workItems: number;
  readonly instructions: number;
  readonly memory: Readonly<Record<MemorySpace, Readonly<Record<'loads' | 'stores', Traffic>>>>;
  /** By LLVM instruction or function called, the most frequent first. */
  readonly operations: readonly { readonly name: string; readonly count: number }[];
}

export interface CheckProgress {
  /** `following` is running the job again, to learn which faults reach an output. */
  readonly phase: 'building' | 'running' | 'following';
  readonly native?: boolean;
  readonly workload?: Workload;
  /** The kernel that is running, and its launch's number from 1. */
  readonly kernel?: string;
  readonly launch?: number;
  /** The findings so far, when there is a new one. */
  readonly findings?: readonly Problem[];
}

/** The trace has the times of the simulator, or of the kernels with probes. The buffers remain if the request named some to `keep`. */
export interface CheckReport extends InspectReport, RunOutput {
  readonly quick: boolean;
  /** A quick pass left out some work-groups or passes. */
  readonly sampled?: boolean;
  /** It ran on the job's own device, and not in the simulator. */
  readonly native: boolean;
  /** The name of the device whose limits the simulator took on. */
  readonly limitsOf?: string;
  readonly workload?: Workload;
  /** What was not checked, a sentence each. Empty after a whole check. */
  readonly leftOut: readonly string[];
  readonly kernels: readonly KernelCounts[];
  readonly printf: string;
}
