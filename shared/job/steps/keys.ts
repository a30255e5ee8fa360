import * as z from 'zod';
import { identifier, numeric, sizes } from '../format/values';

/** The keys of every step that enqueues a command. */
export const command = {
  id: identifier.optional().describe('A name by which other steps can wait for this one.'),
  queue: z.string().optional().describe('One of the job\'s queues. "default" if absent.'),
  after: z
    .array(z.string())
    .optional()
    .describe('The ids of the steps and user events that must complete first.'),
};
export type CommandKeys = z.infer<z.ZodObject<typeof command>>;

export const label = z.union([z.literal(true), z.string()]);

export const part = {
  offset: numeric.optional().describe('The first element of a range. 0 if absent.'),
  count: numeric.optional().describe('The number of elements in the range. The rest if absent.'),
  origin: sizes.optional().describe('The first element of a box, row-major like "shape".'),
  region: sizes.optional().describe('The size of the box, row-major. The rest if absent.'),
};
export type PartKeys = z.infer<z.ZodObject<typeof part>>;

export const destination = {
  toOffset: numeric.optional().describe('Where in "to" the elements go, one after another.'),
  toOrigin: sizes.optional().describe('Where in "to" the box goes, row-major.'),
};

export const blocking = z
  .boolean()
  .optional()
  .describe('The host waits until the transfer is done.');
