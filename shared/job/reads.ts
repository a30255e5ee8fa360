import type { Step } from './schema';

/** A step's keys that hold no number of its own: contents, other steps, and labels. */
const NOT_NUMBERS = new Set(['data', 'steps', 'until', 'marker', 'barrier']);

/** The buffers that the expressions in a value read: `count`, for `["count[0] + 1"]`. */
export function buffersReadIn(value: unknown): string[] {
  if (typeof value === 'string')
    return Array.from(value.matchAll(/(?<![\w.])([A-Za-z_]\w*)\s*\[/g), ([, name]) => name!);
  return typeof value === 'object' ? Object.values(value ?? {}).flatMap(buffersReadIn) : [];
}

/** Each buffer that the host reads from the device before it can do the step, and the key that asks. */
export const readsBefore = (step: Step): { key: string; name: string }[] =>
  Object.entries(step).flatMap(([key, value]) =>
    NOT_NUMBERS.has(key) ? [] : buffersReadIn(value).map((name) => ({ key, name })),
  );
