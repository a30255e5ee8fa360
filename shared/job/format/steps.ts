import * as z from 'zod';
import { command, ORDERING_SCHEMAS } from './commands';
import { TRANSFER_SCHEMAS } from './transfers';
import { identifier, type Numeric, numeric, sizes, value } from './values';

const args = z
  .union([z.record(z.string(), value.nullable()), z.array(value.nullable())])
  .optional()
  .describe('The arguments, by name or by position.');

const launchSchema = z.strictObject({
  kernel: z.string().describe('The kernel to launch.'),
  global: sizes.describe('The number of work-items in each dimension.'),
  local: sizes.optional().describe("The work-group's size. The driver chooses if absent."),
  offset: sizes.optional().describe('The first global id in each dimension.'),
  args,
  bytes: numeric.optional().describe('The bytes that one launch reads and writes, for GB/s.'),
  flops: numeric.optional().describe('The floating-point operations of one launch, for GFLOP/s.'),
  ...command,
});
export type LaunchStep = z.infer<typeof launchSchema>;

const taskSchema = z.strictObject({
  task: z.string().describe('The kernel to launch as a single work-item.'),
  args,
  ...command,
});

const swapSchema = z.strictObject({
  swap: z.tuple([z.string(), z.string()]).describe('Two buffers that trade names from here on.'),
});
export type SwapStep = z.infer<typeof swapSchema>;

export interface RepeatStep {
  repeat: Numeric;
  as?: string;
  until?: string;
  steps: Step[];
}
const repeatSchema = z.strictObject({
  repeat: numeric.describe('The number of passes; with until, the most.'),
  as: identifier.optional().describe('A name for the number of the pass, from 0.'),
  until: z.string().optional().describe("Tested after each pass, on the buffers' contents."),
  get steps() {
    return z.array(stepSchema).describe('The steps of one pass.');
  },
});

const PLAIN_SCHEMAS = {
  swap: swapSchema,
  task: taskSchema,
  ...TRANSFER_SCHEMAS,
  ...ORDERING_SCHEMAS,
};

export type Step =
  LaunchStep | RepeatStep | z.infer<(typeof PLAIN_SCHEMAS)[keyof typeof PLAIN_SCHEMAS]>;

/** Each kind of step, under the key that marks it. */
export const STEP_SCHEMAS = { kernel: launchSchema, repeat: repeatSchema, ...PLAIN_SCHEMAS };
export const stepSchema: z.ZodType<Step> = z.union(Object.values(STEP_SCHEMAS));

export type StepKind = keyof typeof STEP_SCHEMAS;
export type StepOf<Kind extends StepKind> = Extract<Step, Record<Kind, unknown>>;

export const STEP_KINDS = Object.keys(STEP_SCHEMAS) as StepKind[];
export const stepKind = (step: Step): StepKind => STEP_KINDS.find((kind) => kind in step)!;
