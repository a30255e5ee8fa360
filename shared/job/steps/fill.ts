import * as z from 'zod';
import { value } from '../format/values';
import { part, command } from './keys';
import { defineStep } from './kind';

export const fillKind = defineStep({
  schema: z.strictObject({
    fill: z.string().describe('The buffer or image to fill, on the device.'),
    value: value.describe('One element. For an image, the colour as a kernel would write it.'),
    ...part,
    ...command,
  }),
  means: { fill: 'buffer', value: 'value' },
  uses: ['fill'],
  changes: ({ fill }) => [fill],
});
