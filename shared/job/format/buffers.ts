import * as z from 'zod';
import { initSchema } from './contents';
import { numeric } from './values';

export const bufferSchema = z.strictObject({
  type: z.string().describe('The type of one element, such as float or int4.'),
  shape: z.array(numeric).min(1).describe('The number of elements on each axis, row-major.'),
  init: initSchema.optional().describe('The initial contents. Zeros if absent.'),
});
export type BufferSpec = z.infer<typeof bufferSchema>;
