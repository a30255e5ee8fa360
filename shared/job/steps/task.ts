import * as z from 'zod';
import { args } from '../format/values';
import { command } from './keys';
import { defineStep } from './kind';

export const taskKind = defineStep({
  schema: z.strictObject({
    task: z.string().describe('The kernel to launch as a single work-item.'),
    args,
    ...command,
  }),
  uses: ['args'],
  launches: ({ task }) => task,
});
