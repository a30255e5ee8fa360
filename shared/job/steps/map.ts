import * as z from 'zod';
import { initSchema } from '../format/contents';
import { part, command } from './keys';
import { defineStep } from './kind';

export const mapsForWriting = (step: { access?: string; data?: unknown }): boolean =>
  step.access === 'write' || !!step.data;

export const mapKind = defineStep({
  schema: z.strictObject({
    map: z.string().describe('The buffer or image to map. The host waits for it.'),
    access: z
      .enum(['read', 'write'])
      .optional()
      .describe('read (the default) updates the host copy; write sends the host copy or "data".'),
    ...part,
    data: initSchema.optional().describe('What to write, in place of the host copy.'),
    ...command,
  }),
  means: { map: 'buffer' },
  uses: ['map'],
  changes: (step) => (mapsForWriting(step) ? [step.map] : []),
  receives: (step) => (mapsForWriting(step) ? undefined : step.map),
  blocks: () => true,
});
