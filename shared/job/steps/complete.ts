import * as z from 'zod';
import { defineStep } from './kind';

export const completeKind = defineStep({
  schema: z.strictObject({
    complete: z.string().describe('The user event to complete.'),
  }),
  means: { complete: 'userEvent' },
});
