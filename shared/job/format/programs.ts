import * as z from 'zod';
import { macroHead } from './values';

const sources = z
  .array(z.string().min(1))
  .min(1)
  .describe('Source files, relative to this file. host.py#NAME is one string of a host file.');

/** What a compiler is given beside the sources. */
const settings = {
  options: z.string().optional().describe('Options for the OpenCL compiler.'),
  defines: z
    .record(macroHead, z.union([z.string(), z.number(), z.boolean()]))
    .optional()
    .describe('Macros, such as TILE or AT(i, j). ${...} in the text is an expression.'),
};

/** The keys of the job's main program, and of each of its `programs`. */
export const programSchema = z.strictObject({
  sources: sources.default([]),
  ...settings,
  link: z
    .array(z.union([z.string().min(1), z.strictObject({ sources, ...settings })]))
    .optional()
    .describe(
      "What is compiled apart and linked with the sources. A plain file takes the program's options and defines.",
    ),
  linkOptions: z.string().optional().describe('Options for the OpenCL linker.'),
  binary: z
    .string()
    .min(1)
    .optional()
    .describe("SPIR-V or a driver's binary, to run. Any sources then only declare its kernels."),
});
export type ProgramKeys = z.infer<typeof programSchema>;
