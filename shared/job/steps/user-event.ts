import * as z from 'zod';
import { identifier } from '../format/values';
import { defineStep } from './kind';

export const userEventKind = defineStep({
  schema: z.strictObject({
    userEvent: identifier.describe(
      'Creates an event with this id. What comes "after" it waits for its "complete" step.',
    ),
  }),
});
