import * as z from 'zod';
import { sizes, numeric, args } from '../format/values';
import { command } from './keys';
import { defineStep } from './kind';

export const kernelKind = defineStep({
  schema: z.strictObject({
    kernel: z.string().describe('The kernel to launch.'),
    global: sizes.describe('The number of work-items in each dimension.'),
    local: sizes.optional().describe("The work-group's size. The driver chooses if absent."),
    offset: sizes.optional().describe('The first global id in each dimension.'),
    args,
    bytes: numeric.optional().describe('The bytes that one launch reads and writes, for GB/s.'),
    flops: numeric.optional().describe('The floating-point operations of one launch, for GFLOP/s.'),
    ...command,
  }),
  uses: ['args'],
  launches: ({ kernel }) => kernel,
});
export type LaunchStep = z.infer<typeof kernelKind.schema>;
