import * as z from 'zod';

export const DEFAULT_QUEUE = 'default';

export const queueSchema = z.strictObject({
  outOfOrder: z
    .boolean()
    .optional()
    .describe('Its commands may run in any order that "after" and barriers allow.'),
});
