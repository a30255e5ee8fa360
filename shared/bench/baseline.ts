import * as z from 'zod';
import { readStored } from '../stored';
import { CACHE_MODES, WORK_KEYS, type Measurement } from './model';

export const BASELINE_VERSION = 1;

const ns = z.number().nonnegative();

/** Only the median is needed, so that a budget can be written by hand. */
const timeSchema = z.object({
  medianNs: ns,
  samples: z.number().positive().optional(),
  intervalNs: z.tuple([ns, ns]).readonly().optional(),
  minNs: ns.optional(),
  launches: z.number().positive().optional(),
});
export type BaselineTime = z.infer<typeof timeSchema>;

const count = z.number().nonnegative().optional();

/** The counts are of one launch. */
const kernelSchema = timeSchema.extend({
  name: z.string(),
  items: count,
  bytes: count,
  flops: count,
  counted: z.array(z.enum(WORK_KEYS)).optional(),
});

export const deviceNoteSchema = z.object({
  name: z.string(),
  platform: z.string(),
  driverVersion: z.string().optional(),
});
export type DeviceNote = z.infer<typeof deviceNoteSchema>;

/** What `clwb bench --json` prints is one too. */
const baselineSchema = z.object({
  device: deviceNoteSchema.optional(),
  kernels: z.array(kernelSchema).min(1),
  total: timeSchema.optional(),
  params: z.record(z.string(), z.number()).optional(),
  elements: z.record(z.string(), z.number()).optional(),
  cache: z.enum(CACHE_MODES).optional(),
  only: z.string().optional(),
});
export type Baseline = z.infer<typeof baselineSchema>;

export const parseBaseline = (text: string, file: string): Baseline =>
  readStored(text, file, { what: 'a baseline', version: BASELINE_VERSION, schema: baselineSchema });

/** The text of a baseline file. It is made to be kept in git, so it holds no samples. */
export function printBaseline(measurement: Measurement, device: DeviceNote): string {
  const baseline = baselineSchema.parse({ ...measurement, device });
  return `${JSON.stringify({ version: BASELINE_VERSION, ...baseline }, null, 2)}\n`;
}
