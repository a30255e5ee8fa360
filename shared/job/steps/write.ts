import * as z from 'zod';
import { initSchema } from '../format/contents';
import { numeric, sizes } from '../format/values';
import { part, blocking, command } from './keys';
import { defineStep } from './kind';

export const writeKind = defineStep({
  schema: z.strictObject({
    write: z.string().describe('The buffer or image to write from the host.'),
    ...part,
    data: initSchema.optional().describe('What to write, in place of a host copy.'),
    from: z.string().optional().describe('The buffer whose host copy is sent. Its own if absent.'),
    fromOffset: numeric.optional().describe('Where in "from" the elements lie, one after another.'),
    fromOrigin: sizes.optional().describe('Where in "from" the box lies, row-major.'),
    blocking,
    ...command,
  }),
  means: { write: 'buffer', from: 'buffer' },
  uses: ['write'],
  // Its own host copy, sent to the same place, is what the buffer is taken to hold anyway.
  changes: (step) =>
    ['data', 'from', 'fromOffset', 'fromOrigin'].some((key) => key in step) ? [step.write] : [],
  blocks: (step) => !!step.blocking,
});
