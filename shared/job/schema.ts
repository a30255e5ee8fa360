import * as z from 'zod';
import { LINT_RULES } from '../lint';
import { bufferSchema } from './format/buffers';
import { expectationSchema } from './format/contents';
import { programSchema } from './format/programs';
import { identifier, numeric } from './format/values';
import { stepSchema } from './steps';

export * from './format/buffers';
export * from './format/contents';
export * from './format/programs';
export type * from './format/values';
export * from './steps';
export type { LaunchStep } from './steps/kernel';
export type { CommandKeys, PartKeys } from './steps/keys';

export const JOB_VERSION = 1;
export const JOB_SUFFIX = '.clwb.json';
export const DEFAULT_QUEUE = 'default';

export const queueSchema = z.strictObject({
  outOfOrder: z
    .boolean()
    .optional()
    .describe('Its commands may run in any order that "after" and barriers allow.'),
});

const { sources, options, ...building } = programSchema.shape;

export const jobSchema = z.strictObject({
  $schema: z.string().optional().describe('Where other editors find the JSON Schema.'),
  version: z.literal(JOB_VERSION).describe('The version of the job format.'),
  sources,
  options,
  device: z.string().optional().describe('A device filter, such as "gpu fp64".'),
  params: z.record(identifier, numeric).optional().describe('Named numbers for expressions.'),
  ...building,
  programs: z
    .record(identifier, programSchema)
    .optional()
    .describe('Further programs, by name. A step names their kernels as PROGRAM.KERNEL.'),
  buffers: z
    .record(identifier, bufferSchema)
    .optional()
    .describe('The buffers and images, by name.'),
  queues: z
    .record(identifier, queueSchema)
    .optional()
    .describe('Command queues, by name. "default" always exists.'),
  steps: z.array(stepSchema).describe('What the host does, in order.'),
  expect: z.record(z.string(), expectationSchema).optional().describe('What buffers must hold.'),
  lints: z
    .strictObject(
      Object.fromEntries(
        LINT_RULES.map((rule) => [
          rule,
          z.boolean().optional().describe(`false switches the lint ${rule} off.`),
        ]),
      ),
    )
    .optional()
    .describe('false switches a rule of the lints off for this job.'),
  tune: z
    .strictObject({
      params: z
        .record(identifier, z.array(numeric).min(1))
        .describe('The values to try for each param.'),
      where: z.array(z.string()).optional().describe('Conditions that a combination must meet.'),
    })
    .optional()
    .describe('The values to search for each param, and conditions on them.'),
});
export type Job = z.infer<typeof jobSchema>;

export const isJobFile = (path: string): boolean => /\.jsonc?$/i.test(path);
