import * as z from 'zod';
import { LINT_RULES } from '../lint';
import { bufferSchema } from './format/buffers';
import { expectationSchema } from './format/contents';
import { identifier, macroHead, numeric } from './format/values';
import { stepSchema } from './steps';

export * from './format/buffers';
export * from './format/contents';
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

export const jobSchema = z.strictObject({
  $schema: z.string().optional().describe('Where other editors find the JSON Schema.'),
  version: z.literal(JOB_VERSION).describe('The version of the job format.'),
  sources: z
    .array(z.string().min(1))
    .min(1)
    .describe('Source files, relative to this file. host.py#NAME is one string of a host file.'),
  options: z.string().optional().describe('Options for the OpenCL compiler.'),
  device: z.string().optional().describe('A device filter, such as "gpu fp64".'),
  params: z.record(identifier, numeric).optional().describe('Named numbers for expressions.'),
  defines: z
    .record(macroHead, z.union([z.string(), z.number(), z.boolean()]))
    .optional()
    .describe('Macros, such as TILE or AT(i, j). ${...} in the text is an expression.'),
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
    .strictObject(Object.fromEntries(LINT_RULES.map((rule) => [rule, z.boolean().optional()])))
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
