import * as fs from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import type { CacheEntry } from '../messages';

const DAY_MS = 24 * 3600 * 1000;
const KEPT_DAYS = 30;
/** Past this, what has not been used for a day goes too, oldest first. */
const KEPT_DATA_BYTES = 8 * 2 ** 30;

const { XDG_CACHE_HOME = '' } = process.env;
export const CACHE = join(
  isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(homedir(), '.cache'),
  'cl-workbench',
);

const namesIn = (folder: string) => fs.readdir(folder).catch((): string[] => []);
const sizeOf = async (path: string) => (await fs.stat(path).catch(() => undefined))?.size;

/** A data file's folder is named after its contents, so any file in it is the same. */
async function linkToTwin(path: string, size: number): Promise<void> {
  const [twin] = await namesIn(dirname(path));
  if (!twin || (await sizeOf(join(dirname(path), twin))) !== size) return;
  await fs.link(join(dirname(path), twin), path).catch(() => {});
}

/** Also marks it as in use. */
export async function findEntry({ name, size }: CacheEntry) {
  const path = join(CACHE, name);
  const [kind, folder] = name.split('/');
  const now = new Date();
  await fs.utimes(join(CACHE, kind!, folder!), now, now).catch(() => {});
  if (kind === 'data' && (await sizeOf(path)) === undefined) await linkToTwin(path, size);
  return { path, present: (await sizeOf(path)) === size };
}

/** The most recently used comes first. */
async function entriesOf(kind: string) {
  const entries = [];
  for (const name of await namesIn(join(CACHE, kind))) {
    const path = join(CACHE, kind, name);
    const [file = ''] = await namesIn(path);
    const days = (Date.now() - (await fs.stat(path)).mtimeMs) / DAY_MS;
    entries.push({ path, days, size: (await sizeOf(join(path, file))) ?? 0 });
  }
  return entries.sort((a, b) => a.days - b.days);
}

export async function pruneCache(): Promise<void> {
  const room = { partial: 0, workers: Infinity, data: KEPT_DATA_BYTES };
  for (const [kind, most] of Object.entries(room)) {
    let bytes = 0;
    for (const { path, days, size } of await entriesOf(kind)) {
      bytes += size;
      if (days > (bytes > most ? 1 : KEPT_DAYS)) await fs.rm(path, { recursive: true });
    }
  }
}
