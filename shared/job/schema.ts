import * as z from 'zod';

export const JOB_VERSION = 1;
export const JOB_SUFFIX = '.clwb.json';

const identifier = z.string().regex(/^[A-Za-z_]\w*$/, 'a name takes letters, digits and _');

/** Wherever a number stands, a string is an expression. */
const numeric = z.union([z.number(), z.string()]);
export type Numeric = z.infer<typeof numeric>;

const sizes = z.array(numeric).min(1).max(3);

/** A number or an expression, a list for a vector or an array, an object for a struct. */
export type Value = Numeric | boolean | Value[] | { [field: string]: Value };
const value: z.ZodType<Value> = z.lazy(() =>
  z.union([z.number(), z.string(), z.boolean(), z.array(value), z.record(z.string(), value)]),
);

/** Also a buffer's name, `null` for a null pointer, or `{ "local": elements }`. */
export type ArgValue = Value | null;

const contents = {
  values: z.array(value).optional().describe('Every element, as a flat list.'),
  fill: value.optional().describe('One value for every element.'),
  expr: z
    .string()
    .optional()
    .describe("An expression: i is the element's index, x[i] the initial contents of buffer x."),
};

const initSchema = z.strictObject({
  ...contents,
  random: z
    .tuple([numeric, numeric])
    .optional()
    .describe('Uniform random numbers from the first up to, but not including, the second.'),
  seed: numeric.optional().describe('The same seed gives the same numbers on every machine.'),
});
export type Init = z.infer<typeof initSchema>;

const bufferSchema = z.strictObject({
  type: z.string().describe('The type of one element, such as float or int4.'),
  shape: z.array(numeric).min(1).describe('The number of elements on each axis, row-major.'),
  init: initSchema.optional().describe('The initial contents. Zeros if absent.'),
});
export type BufferSpec = z.infer<typeof bufferSchema>;

const expectationSchema = z.strictObject({
  ...contents,
  atol: numeric.optional().describe('The absolute error allowed.'),
  rtol: numeric.optional().describe('The error allowed, relative to the expected value.'),
  ulp: numeric.optional().describe('The error allowed, in units in the last place.'),
});
export type Expectation = z.infer<typeof expectationSchema>;

const launchSchema = z.strictObject({
  kernel: z.string().describe('The kernel to launch.'),
  global: sizes.describe('The number of work-items in each dimension.'),
  local: sizes.optional().describe("The work-group's size. The driver chooses if absent."),
  offset: sizes.optional().describe('The first global id in each dimension.'),
  args: z
    .union([z.record(z.string(), value.nullable()), z.array(value.nullable())])
    .optional()
    .describe('The arguments, by name or by position.'),
});
export type LaunchStep = z.infer<typeof launchSchema>;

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
    return z.array(stepSchema);
  },
});

export type Step = LaunchStep | RepeatStep | SwapStep;

/** Each kind of step, under the key that marks it. */
export const STEP_SCHEMAS = { kernel: launchSchema, repeat: repeatSchema, swap: swapSchema };
const stepSchema: z.ZodType<Step> = z.union(Object.values(STEP_SCHEMAS));

export const jobSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(JOB_VERSION).describe('The version of the job format.'),
  sources: z.array(z.string().min(1)).min(1).describe('Source files, relative to this file.'),
  options: z.string().optional().describe('Options for the OpenCL compiler.'),
  device: z.string().optional().describe('A device filter, such as "gpu fp64".'),
  params: z.record(identifier, numeric).optional().describe('Named numbers for expressions.'),
  defines: z
    .record(identifier, z.union([z.string(), z.number(), z.boolean()]))
    .optional()
    .describe('Macros. ${...} in the text is an expression.'),
  buffers: z.record(identifier, bufferSchema).optional(),
  steps: z.array(stepSchema),
  expect: z.record(z.string(), expectationSchema).optional().describe('What buffers must hold.'),
  tune: z
    .strictObject({
      params: z.record(identifier, z.array(numeric).min(1)),
      where: z.array(z.string()).optional(),
    })
    .optional()
    .describe('The values to search for each param, and conditions on them.'),
});
export type Job = z.infer<typeof jobSchema>;

export const isJobFile = (path: string): boolean => /\.jsonc?$/i.test(path);
