import * as z from 'zod';
import { DATA_FORMAT_NAMES } from '../../data/formats';
import { SCALARS } from '../../types/scalars';
import type { ScalarName } from '../../types/model';
import { numeric, sizes, value, args } from './values';

const fileOptionsSchema = z.strictObject({
  format: z
    .enum(DATA_FORMAT_NAMES)
    .optional()
    .describe("The file's format, if its name doesn't tell."),
  member: z
    .string()
    .optional()
    .describe('The array of a .npz file. Of a .mtx file: indptr, indices, data or dense.'),
  columns: z
    .array(z.union([z.string(), z.int().min(1)]))
    .min(1)
    .optional()
    .describe("The table's columns or the record's fields to read, by name or by number from 1."),
  separator: z.string().length(1).optional().describe('What stands between the cells of a table.'),
  decimal: z.enum(['.', ',']).optional().describe("The decimal mark of a table's numbers."),
  skip: z.int().min(0).optional().describe('The lines of a table, or the raw bytes, to pass over.'),
  footer: z
    .int()
    .min(0)
    .optional()
    .describe("The lines of a table, or the raw bytes, to leave out at the file's end."),
  missing: z
    .union([z.number(), z.literal('nan')])
    .optional()
    .describe('The number, or "nan", for the cells of a table that are empty or say n/a.'),
  stored: z
    .enum(Object.keys(SCALARS) as ScalarName[])
    .optional()
    .describe("The type of a raw file's numbers, if it is not the buffer's."),
  byteOrder: z
    .enum(['little', 'big'])
    .optional()
    .describe("The order of the bytes in a raw file's numbers. It is little-endian by default."),
  round: z
    .boolean()
    .optional()
    .describe('Lets numbers be rounded to a narrower floating-point type.'),
  normalize: z
    .boolean()
    .optional()
    .describe(
      'Whether a PNG gives floating-point buffers 0 to 1, as by default, or the levels as they are.',
    ),
  channels: z
    .enum(['grey', 'rgb', 'rgba'])
    .optional()
    .describe('The channels to make of a PNG, in place of those that it has.'),
});
export type FileOptions = z.infer<typeof fileOptionsSchema>;
export const FILE_OPTIONS = fileOptionsSchema.keyof().options;

const contents = {
  values: z.array(value).optional().describe('Every element, as a flat list.'),
  fill: value.optional().describe('One value for every element.'),
  expr: z
    .string()
    .optional()
    .describe("An expression: i is the element's index, x[i] the initial contents of buffer x."),
  file: z
    .string()
    .min(1)
    .optional()
    .describe('A .npy, .npz, .mtx, CSV, TSV, raw or PNG file, relative to this file.'),
  ...fileOptionsSchema.shape,
};

export const initSchema = z.strictObject({
  ...contents,
  random: z
    .tuple([numeric, numeric])
    .optional()
    .describe('Uniform random numbers from the first up to, but not including, the second.'),
  seed: numeric.optional().describe('The same seed gives the same numbers on every machine.'),
});
export type Init = z.infer<typeof initSchema>;

const referenceSchema = z.strictObject({
  kernel: z.string().describe('The kernel that computes what is expected.'),
  global: sizes.describe('The number of work-items in each dimension.'),
  local: sizes.optional().describe("The work-group's size. The driver chooses if absent."),
  args,
});

export const expectationSchema = z.strictObject({
  ...contents,
  reference: z
    .union([z.string(), referenceSchema])
    .optional()
    .describe("A kernel to run in place of the job's, or a launch to run in place of its steps."),
  atol: numeric.optional().describe('The absolute error allowed.'),
  rtol: numeric.optional().describe('The error allowed, relative to the expected value.'),
  ulp: numeric.optional().describe('The error allowed, in units in the last place.'),
});
export type Expectation = z.infer<typeof expectationSchema>;
