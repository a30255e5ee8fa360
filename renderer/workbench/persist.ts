import type * as z from 'zod';
import { create, type StoreApi } from 'zustand';
import { shallow } from 'zustand/shallow';
import { valueOf, type LoadedSettings, type Slice } from '../../shared/ipc/settings';
import { messageOf } from '../../shared/problem';
import { call } from '../ipc';
import { attempt, notify } from './notices';

let slices: LoadedSettings['slices'] | undefined;
const waiting: (() => void)[] = [];

const reportSetAside = (path: string) =>
  notify(`A settings file could not be used, so its defaults apply. It was kept as ${path}.`);

/** Must come before any feature starts. */
export function restoreSettings(loaded: LoadedSettings): void {
  slices = loaded.slices;
  loaded.setAside.forEach(reportSetAside);
  for (const restore of waiting.splice(0)) restore();
}

/** What was stored when the window opened. A value that breaks the schema is set aside. */
export function readSlice<Schema extends z.ZodType>(slice: Slice<Schema>) {
  const { name } = slice;
  const stored = slices?.[name];
  const value = stored && valueOf(slice, stored);
  if (stored && value === undefined) {
    void attempt(async () => reportSetAside(await call('settings.setAside', { name })));
  }
  return value;
}

const writeSlice = <Schema extends z.ZodType>(
  { name, version }: Slice<Schema>,
  value: z.output<Schema>,
): Promise<void> => call('settings.save', { name, stored: { version, value } });

/**
 * For a value that changes with every keystroke. Gives the function to call on a change: the first
 * is stored at once, later ones after a pause, and the last when the page goes.
 */
export function storeOften<Schema extends z.ZodType>(
  slice: Slice<Schema>,
  snapshot: () => z.output<Schema>,
  { pauseMs = 250, onOutcome = (_stored: boolean) => {} } = {},
): () => void {
  let [stale, busy, failing] = [false, false, false];

  async function write() {
    stale = false;
    const error = await writeSlice(slice, snapshot()).catch((error: unknown) => error);
    // Said once, not at every key.
    if (error && !failing) notify(messageOf(error));
    failing = !!error;
    onOutcome(!failing);
  }

  async function drain() {
    busy = true;
    while (stale) {
      const started = performance.now();
      await write();
      // A large value takes long to write, and must not keep the window busy.
      const pause = Math.max(pauseMs, Math.min(2 * (performance.now() - started), 2000));
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    busy = false;
  }

  window.addEventListener('beforeunload', () => void ((stale || failing) && write()));
  return () => {
    stale = true;
    if (!busy) void drain();
  };
}

/** From now on, stores each change in the fields of a store that `schema` names. */
export function storeChanges(store: StoreApi<object>, slice: Slice<z.ZodObject>): void {
  const keys = Object.keys(slice.schema.shape);
  const pick = (state: object) =>
    Object.fromEntries(keys.map((key) => [key, Reflect.get(state, key)]));
  store.subscribe((now, before) => {
    if (!shallow(pick(now), pick(before))) void attempt(() => writeSlice(slice, pick(now)));
  });
}

/** Keeps those fields from one start to the next. */
export function persistStore(store: StoreApi<object>, slice: Slice<z.ZodObject>): void {
  function restore() {
    const value = readSlice(slice);
    if (value) store.setState(value);
    storeChanges(store, slice);
  }
  if (slices) restore();
  else waiting.push(restore);
}

/** Makes a store, and persists it. */
export function createPersisted<State extends object>(slice: Slice<z.ZodObject>, initial: State) {
  const store = create<State>(() => initial);
  persistStore(store, slice);
  return store;
}
