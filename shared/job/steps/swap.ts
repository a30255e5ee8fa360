import * as z from 'zod';
import { defineStep } from './kind';

export const swapKind = defineStep({
  schema: z.strictObject({
    swap: z.tuple([z.string(), z.string()]).describe('Two buffers that trade names from here on.'),
  }),
  means: { swap: ['buffer'] },
  uses: ['swap'],
  changes: ({ swap }) => swap,
});
