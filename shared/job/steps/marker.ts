import * as z from 'zod';
import { label, command } from './keys';
import { defineStep } from './kind';

export const markerKind = defineStep({
  schema: z.strictObject({
    marker: label.describe(
      'Completes when "after" has, or else all earlier commands of its queue. true, or a label.',
    ),
    ...command,
  }),
});
