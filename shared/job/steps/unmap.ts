import * as z from 'zod';
import { command } from './keys';
import { defineStep } from './kind';

export const unmapKind = defineStep({
  schema: z.strictObject({
    unmap: z.string().describe('The mapped buffer or image to give back to the device.'),
    ...command,
  }),
  means: { unmap: 'buffer' },
});
