import * as z from 'zod';
import { timeSourceShape } from '../../../../shared/trace/clock';
import { clockErrorsSchema, commandSchema, originShape } from '../../../../shared/trace/file';

/** The first event of our own traces, which other viewers pass over. */
export const HEADER_NAME = 'clwb_trace';
export const TRACE_VERSION = 1;

export const HOST_PID = 1;
export const DEVICE_PID = 2;

export const headerSchema = z.object({
  ...originShape,
  version: z.literal(TRACE_VERSION),
  ...timeSourceShape,
  /** Added to every time, in nanoseconds, since Perfetto drops what comes before 0. */
  shift: z.int(),
  clockErrors: clockErrorsSchema.optional(),
  commands: z.array(commandSchema),
  hostCommands: z.array(commandSchema),
});
export type Header = z.infer<typeof headerSchema>;
