import * as z from 'zod';
import { defineStep } from './kind';

export const waitKind = defineStep({
  schema: z.strictObject({
    wait: z.array(z.string()).min(1).describe('The host waits for the steps with these ids.'),
  }),
  means: { wait: ['event'] },
});
