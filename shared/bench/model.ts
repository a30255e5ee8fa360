import * as z from 'zod';
import type { Problem } from '../problem';
import { STOP_REASONS, type StopReason } from '../statistics/stopping';
import {
  jobRequestSchema,
  MAX_TIMEOUT_SECONDS,
  type InspectReport,
  type RunOutput,
  type RunProgress,
} from '../task';
import { timeSourceShape } from '../trace/clock';

export const CACHE_MODES = ['warm', 'cold'] as const;
export type CacheMode = (typeof CACHE_MODES)[number];

export const WORK_KEYS = ['bytes', 'flops'] as const;

export const MAX_SWEEP_POINTS = 256;
export const MAX_SAMPLES = 100_000;

export const benchSettingsSchema = z.strictObject({
  /** `cold` empties the device's caches before each sample. */
  cache: z.enum(CACHE_MODES).optional(),
  minSamples: z.number().int().min(10).max(MAX_SAMPLES).optional(),
  maxSeconds: z.number().positive().max(MAX_TIMEOUT_SECONDS).optional(),
  /** A fraction: 0.005 is 0.5%. */
  maxNoise: z.number().positive().optional(),
});
export type BenchSettings = z.infer<typeof benchSettingsSchema>;

/** Its `timeout` is for one sample. */
export const benchRequestSchema = jobRequestSchema.extend({
  ...benchSettingsSchema.shape,
  /** Asks for the commands of the last sample. */
  traced: z.boolean().optional(),
  /** Counts the bytes and flops that the job leaves out, and checks those that it gives. */
  count: z.boolean().optional(),
  sweep: z
    .strictObject({ param: z.string(), values: z.array(z.number()).min(1).max(MAX_SWEEP_POINTS) })
    .optional(),
  /**
   * The entry of the job's history that runs again, in turns with the job: an id, the `pinned` one,
   * or the `usual` one, which is that or else the last Bench of other code.
   */
  against: z.union([z.enum(['pinned', 'usual']), z.int().positive()]).optional(),
});
export type BenchRequest = z.infer<typeof benchRequestSchema>;

const ns = z.number().nonnegative();
const range = z.tuple([ns, ns]).readonly();

export const timingSchema = z.object({
  medianNs: ns,
  /** How many were taken. */
  samples: z.number().int().positive(),
  /** The confidence interval of the median. */
  intervalNs: range,
  quartilesNs: range,
  minNs: ns,
  maxNs: ns,
  meanNs: ns,
  /** The standard deviation over the mean. */
  noise: z.number(),
  /** Bins of one width. `above` counts the outliers past the last. */
  histogram: z.object({ fromNs: ns, toNs: ns, counts: z.array(z.number()), above: z.number() }),
  /** The samples in order. Of a long series, the medians of equal stretches. */
  seriesNs: z.array(ns),
});
export type Timing = z.infer<typeof timingSchema>;

/** Times and counts are for one launch: the mean over a sample's launches. */
export const kernelTimingSchema = timingSchema.extend({
  name: z.string(),
  /** In one sample. */
  launches: z.number().positive(),
  /** The work-items of one launch. */
  items: z.number().optional(),
  /** How many global sizes its launches have, if several. */
  sizes: z.number().optional(),
  bytes: z.number().optional(),
  flops: z.number().optional(),
  bytesPerSecond: z.number().optional(),
  flopsPerSecond: z.number().optional(),
  /** Those of `bytes` and `flops` that were counted, since the job gives none. */
  counted: z.array(z.enum(WORK_KEYS)).optional(),
  /** They were scaled up from some of its work-groups or launches. */
  sampled: z.boolean().optional(),
  /** In which it was counted to do more. */
  precision: z.enum(['fp32', 'fp64']).optional(),
});
export type KernelTiming = z.infer<typeof kernelTimingSchema>;

/** One job, measured with one set of params. A sample is one run of all its steps. */
export const measurementSchema = z.object({
  kernels: z.array(kernelTimingSchema).min(1),
  /** Present if several steps launch one kernel. Those are named like `scan (steps[1])`. */
  steps: z.array(kernelTimingSchema.extend({ kernel: z.string() })).optional(),
  /** Kernels ran at the same time, so `total` is more than the time that passed. */
  overlapped: z.boolean().optional(),
  /** The running time of all of a sample's kernels. */
  total: timingSchema,
  params: z.record(z.string(), z.number()),
  /** The length of each buffer. */
  elements: z.record(z.string(), z.number()).optional(),
  /** The one kernel that was asked for, if the job's others were left out. */
  only: z.string().optional(),
  cache: z.enum(CACHE_MODES),
  ...timeSourceShape,
  warmUps: z.number(),
  stoppedBy: z.enum(Object.keys(STOP_REASONS) as StopReason[]),
  /** `unchecked` where the job expects nothing, or only one of its kernels ran. */
  result: z.enum(['right', 'wrong', 'unchecked']),
});
export type Measurement = z.infer<typeof measurementSchema>;

export interface SweepPoint {
  readonly value: number;
  /** Absent where the job could not run with this value. */
  readonly measurement?: Measurement;
  readonly problems: readonly Problem[];
}

export interface Sweep {
  readonly param: string;
  readonly points: readonly SweepPoint[];
}

/**
 * It has a measurement or, if one was asked for, a sweep. A failure may leave neither. The last
 * sample's trace and buffers remain if the request was `traced`, or named some to `keep`.
 */
export interface BenchReport extends InspectReport, RunOutput {
  readonly measurement?: Measurement;
  readonly sweep?: Sweep;
  /** What the kernels printed before a failure. Otherwise it is dropped: every sample repeats it. */
  readonly printf: string;
}

export interface BenchProgress {
  readonly phase: RunProgress['phase'];
  /** Absent while warming up. */
  readonly sampled?: {
    readonly samples: number;
    readonly medianNs: number;
    readonly noise: number;
  };
  /** The points that are done. */
  readonly sweep?: Sweep;
}
