import * as z from 'zod';
import { identifier } from './values';

export const DEFAULT_QUEUE = 'default';

export const queueSchema = z.strictObject({
  outOfOrder: z
    .boolean()
    .optional()
    .describe('Its commands may run in any order that "after" and barriers allow.'),
});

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

const label = z.union([z.literal(true), z.string()]);

export const ORDERING_SCHEMAS = {
  marker: z.strictObject({
    marker: label.describe(
      'Completes when "after" has, or else all earlier commands of its queue. true, or a label.',
    ),
    ...command,
  }),
  barrier: z.strictObject({
    barrier: label.describe(
      'A marker that also holds back the later commands of its queue. true, or a label.',
    ),
    ...command,
  }),
  userEvent: z.strictObject({
    userEvent: identifier.describe(
      'Creates an event with this id. What comes "after" it waits for its "complete" step.',
    ),
  }),
  complete: z.strictObject({
    complete: z.string().describe('The user event to complete.'),
  }),
  wait: z.strictObject({
    wait: z.array(z.string()).min(1).describe('The host waits for the steps with these ids.'),
  }),
  finish: z.strictObject({
    finish: label.describe('The host waits for this queue to empty, or with true for all queues.'),
  }),
};
