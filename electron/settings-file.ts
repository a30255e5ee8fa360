import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod';
import { storedSchema, valueOf, type Slice, type Stored } from '../shared/ipc/settings';
import { decodeText } from '../shared/text/utf8';

export const settingsFile = (folder: string, name: string): string => join(folder, `${name}.json`);

/** Throws if the file is missing or damaged. */
export const readSettingsFile = (folder: string, name: string): Stored =>
  storedSchema.parse(JSON.parse(decodeText(readFileSync(settingsFile(folder, name)))));

/** For what is needed before `Settings` exists. That deals with a damaged file later. */
export function peekAt<Schema extends z.ZodType>(folder: string, slice: Slice<Schema>) {
  try {
    return valueOf(slice, readSettingsFile(folder, slice.name));
  } catch {
    return undefined;
  }
}
