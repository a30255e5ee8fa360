import * as z from 'zod';
import { label } from './keys';
import { defineStep } from './kind';

export const finishKind = defineStep({
  schema: z.strictObject({
    finish: label.describe('The host waits for this queue to empty, or with true for all queues.'),
  }),
  means: { finish: 'queue' },
});
