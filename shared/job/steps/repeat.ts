import * as z from 'zod';
import { numeric, identifier, type Numeric } from '../format/values';
import { defineStep } from './kind';

export interface RepeatOf<Step> {
  repeat: Numeric;
  as?: string;
  until?: string;
  steps: Step[];
}

/** It holds steps of every kind, its own too, so the table of kinds hands it their schema. */
export const repeatKind = <Step>(step: () => z.ZodType<Step>) =>
  defineStep({
    schema: z.strictObject({
      repeat: numeric.describe('The number of passes; with until, the most.'),
      as: identifier.optional().describe('A name for the number of the pass, from 0.'),
      until: z.string().optional().describe("Tested after each pass, on the buffers' contents."),
      get steps() {
        return z.array(step()).describe('The steps of one pass.');
      },
    }),
    means: { repeat: 'expression', until: 'formula' },
    uses: ['until'],
  });
