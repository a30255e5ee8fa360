import * as z from 'zod';
import { label, command } from './keys';
import { defineStep } from './kind';

export const barrierKind = defineStep({
  schema: z.strictObject({
    barrier: label.describe(
      'A marker that also holds back the later commands of its queue. true, or a label.',
    ),
    ...command,
  }),
});
