import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { DEFAULT_TIMEOUT_SECONDS, jobRequestSchema } from '../../shared/task';

/** In seconds; `undefined` for what is no valid timeout. */
export const validTimeout = (value: unknown): number | undefined =>
  jobRequestSchema.shape.timeout.safeParse(value).data;

export const useRunSettings = create(
  persist(() => ({ timeout: DEFAULT_TIMEOUT_SECONDS }), {
    name: 'clwb.run',
    version: 1,
    merge: (stored, defaults) => ({
      timeout: validTimeout((stored as { timeout?: unknown })?.timeout) ?? defaults.timeout,
    }),
  }),
);
