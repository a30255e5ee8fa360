import * as z from 'zod';
import { part, destination, command } from './keys';
import { defineStep } from './kind';

export const copyKind = defineStep({
  schema: z.strictObject({
    copy: z.string().describe('The buffer or image to copy from, on the device.'),
    to: z.string().describe('The buffer or image to copy to.'),
    ...part,
    ...destination,
    ...command,
  }),
  means: { copy: 'buffer', to: 'buffer' },
  uses: ['copy', 'to'],
  changes: ({ to }) => [to],
});
