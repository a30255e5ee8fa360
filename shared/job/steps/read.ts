import * as z from 'zod';
import { part, destination, blocking, command } from './keys';
import { defineStep } from './kind';

export const readKind = defineStep({
  schema: z.strictObject({
    read: z.string().describe('The buffer or image to read to the host.'),
    ...part,
    to: z.string().optional().describe('The buffer whose host copy takes it. Its own if absent.'),
    ...destination,
    blocking,
    ...command,
  }),
  means: { read: 'buffer', to: 'buffer' },
  uses: ['read'],
  receives: ({ read, to = read }) => to,
  blocks: (step) => !!step.blocking,
});
