import * as z from 'zod';
import { command } from './keys';
import { defineStep } from './kind';

export const migrateKind = defineStep({
  schema: z.strictObject({
    migrate: z.array(z.string()).min(1).describe('The buffers and images to move.'),
    to: z.enum(['device', 'host']).optional().describe('Where to. The device if absent.'),
    ...command,
  }),
  means: { migrate: ['buffer'] },
  uses: ['migrate'],
});
