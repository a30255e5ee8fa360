import * as z from 'zod';
import { channel } from './channel';

/** What one settings file holds. */
export const storedSchema = z.object({ version: z.int().positive(), value: z.unknown() });
export type Stored = z.infer<typeof storedSchema>;

export interface LoadedSettings {
  /** By name. */
  readonly slices: Readonly<Record<string, Stored>>;
  /** Where the files that could not be read are now. */
  readonly setAside: readonly string[];
}

const name = z.string().regex(/^[a-z][a-z0-9-]{0,63}$/);

export const settingsChannels = {
  'settings.load': channel<LoadedSettings>()(z.undefined()),
  /** Resolves once the value is on disk. */
  'settings.save': channel<void>()(z.strictObject({ name, stored: storedSchema })),
  /** Renames a file that its feature can't use, and gives the new path. */
  'settings.setAside': channel<string>()(z.strictObject({ name })),
};
