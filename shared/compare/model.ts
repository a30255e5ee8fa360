import * as z from 'zod';
import type { ListedDevice } from '../device/model';
import type { Mismatch, Problem } from '../problem';
import type { Tolerance } from '../results/comparison';
import type { BufferInfo } from '../results/model';
import { jobRequestSchema, type RunOutput, type Report } from '../task';
import type { CommandTotal } from '../trace/columns';
import type { Trace } from '../trace/model';

/** Of Oclgrind where it is in no list of devices. */
export const SIMULATOR_KEY = 'simulator';

const bound = z.number().min(0).optional();

/** `undefined` for text that is no limit of a tolerance. */
export const parseLimit = (text: string): number | undefined =>
  text.trim() ? bound.safeParse(Number(text)).data : undefined;

export const compareRequestSchema = jobRequestSchema.extend({
  /** The devices, in place of any filter. The first that runs is the reference. */
  deviceKeys: z.array(z.string()).min(1).optional(),
  /** For every buffer, in place of the tolerances of the job's `expect`. */
  tolerance: z.strictObject({ atol: bound, rtol: bound, ulp: bound }).optional(),
  /** Oclgrind runs the job too, after the other devices. */
  simulator: z.boolean().optional(),
  /** Keeps the buffers to be read afterwards: `always`, or only if some differ. */
  hold: z.enum(['always', 'differences']).optional(),
});
export type CompareRequest = z.infer<typeof compareRequestSchema>;

/** How one device's output differs from the reference's, which stands as `expected`. */
export interface BufferComparison {
  readonly name: string;
  readonly length: number;
  readonly verdict: 'identical' | 'close' | 'different';
  readonly tolerance: Tolerance;
  /** Of the elements outside the tolerance, if there are any. */
  readonly beyond?: Mismatch;
  /** Of every difference, however small. Absent where there is none, or the layouts differ. */
  readonly difference?: Mismatch;
  /** The buffer in equal stretches. Those with a difference, in order. */
  readonly stretches: readonly Stretch[];
}

export interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly beyond?: Mismatch;
  readonly difference: Mismatch;
}

export interface DeviceOutcome {
  readonly device: ListedDevice;
  /** `failed` if it gave no results. */
  readonly role: 'reference' | 'compared' | 'failed';
  /** Of its own run. How it differs from the reference is in `buffers`. */
  readonly problems: readonly Problem[];
  readonly buildNs?: number;
  readonly kernelNs: number;
  readonly transferNs: number;
  readonly kernels: readonly Pick<CommandTotal, 'label' | 'count' | 'ns'>[];
  readonly clock: Trace['clock'];
  /** Each output, unless it is the reference or failed. */
  readonly buffers: readonly BufferComparison[];
}

export interface CompareProgress {
  readonly done: readonly DeviceOutcome[];
  readonly running: ListedDevice;
  readonly total: number;
}

/** The reference's buffers, which stay in its worker until the next comparison. */
export interface HeldBuffers {
  readonly resultId: string;
  readonly buffers: readonly BufferInfo[];
  /** The names under which the other devices' outputs lie beside them, where their bytes differ. */
  readonly copies: readonly string[];
}

/** Its `device` is the reference, whose trace remains, and its buffers if some were to be kept. */
export interface CompareReport extends Report, RunOutput {
  /** What the kernels printed on the reference. */
  readonly printf?: string;
  readonly outcomes: readonly DeviceOutcome[];
  /** The job has other sizes on a GPU, which no device was given since not all of them are GPUs. */
  readonly withoutGpuSizes?: boolean;
  readonly held?: HeldBuffers;
  /** Among `problems`: why chosen devices could not be reached at all. */
  readonly absent?: readonly Problem[];
}
