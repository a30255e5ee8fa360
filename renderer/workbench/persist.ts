import type * as z from 'zod';
import type { StoreApi } from 'zustand';
import { shallow } from 'zustand/shallow';
import type { LoadedSettings } from '../../shared/ipc/settings';
import { call } from '../ipc';
import { attempt, notify } from './notices';

interface Slice<Schema extends z.ZodType> {
  /** Its file is `settings/NAME.json` in the user-data folder. */
  readonly name: string;
  readonly version: number;
  readonly schema: Schema;
  /** Brings the value of an earlier version up to date. */
  readonly migrate?: (value: unknown, version: number) => unknown;
}

let slices: LoadedSettings['slices'] | undefined;
const waiting: (() => void)[] = [];

const reportSetAside = (path: string) =>
  notify(`A settings file could not be used, so its defaults apply. It was kept as ${path}.`);

/** Must end before any feature starts. */
export async function loadSettings(): Promise<void> {
  const loaded = await call('settings.load', undefined);
  slices = loaded.slices;
  loaded.setAside.forEach(reportSetAside);
  for (const restore of waiting.splice(0)) restore();
}

/** What was stored when the window opened. A value that breaks the schema is set aside. */
export function readSlice<Schema extends z.ZodType>(slice: Slice<Schema>) {
  const { name, version, schema, migrate } = slice;
  const stored = slices?.[name];
  if (!stored) return undefined;
  try {
    const older = stored.version < version && migrate;
    if (older) return schema.parse(older(stored.value, stored.version));
    if (stored.version === version) return schema.parse(stored.value);
  } catch {
    // Set aside below, like the file of a later version.
  }
  void attempt(async () => reportSetAside(await call('settings.setAside', { name })));
  return undefined;
}

export const writeSlice = <Schema extends z.ZodType>(
  { name, version }: Slice<Schema>,
  value: z.output<Schema>,
): Promise<void> => call('settings.save', { name, stored: { version, value } });

/** Keeps the fields of a store that `schema` names from one start to the next. */
export function persistStore<Schema extends z.ZodObject, State extends object>(
  store: StoreApi<State>,
  slice: Slice<Schema>,
): void {
  const keys = Object.keys(slice.schema.shape);
  const pick = (state: State) =>
    Object.fromEntries(keys.map((key) => [key, state[key as keyof State]])) as z.output<Schema>;

  function restore() {
    const value = readSlice(slice);
    if (value) store.setState(value as Partial<State>);
    store.subscribe((now, before) => {
      if (!shallow(pick(now), pick(before))) void attempt(() => writeSlice(slice, pick(now)));
    });
  }
  if (slices) restore();
  else waiting.push(restore);
}
