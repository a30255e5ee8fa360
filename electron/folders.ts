import { lstat, mkdir, readdir, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { onceFree } from '../engine/data/held';
import type { Entry, Listing } from '../shared/ipc/files';
import { isFolder } from './access';
import { refuse, unlessMissing } from './documents';

const MAX_ENTRIES = 20_000;

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

const visibleIn = async (folder: string) =>
  (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !name.startsWith('.'));

const limited = (entries: Entry[]): Listing => ({
  entries: entries.slice(0, MAX_ENTRIES),
  cut: entries.length > MAX_ENTRIES,
});

/** Folders first. A folder that has gone is empty. */
export async function listFolder(folder: string): Promise<Listing> {
  const found = await visibleIn(folder)
    .catch(unlessMissing)
    .catch((error) => refuse('list', folder, error));
  const entries = (found ?? []).map((entry) => {
    const path = join(folder, entry.name);
    return { path, folder: entry.isDirectory() || (entry.isSymbolicLink() && isFolder(path)) };
  });
  return limited(entries.sort((a, b) => +b.folder - +a.folder || byName(a.path, b.path)));
}

/** Nearest first. Links to folders are not followed, since they may form a loop. */
export async function listFilesBelow(root: string): Promise<Listing> {
  const folders = [root];
  const entries: Entry[] = [];
  for (const folder of folders) {
    if (entries.length > MAX_ENTRIES || folders.length > MAX_ENTRIES) {
      return { ...limited(entries), cut: true };
    }
    for (const entry of await visibleIn(folder).catch(() => [])) {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) entries.push({ path, folder: false });
      else if (entry.name !== 'node_modules') folders.push(path);
    }
  }
  return limited(entries);
}

export async function createEntry({ path, folder }: Entry): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await (folder ? mkdir(path) : writeFile(path, '', { flag: 'wx' }));
  } catch (error) {
    refuse('create', path, error);
  }
}

export async function renameEntry(from: string, to: string): Promise<void> {
  try {
    const [source, target] = [await lstat(from), await lstat(to).catch(unlessMissing)];
    // Where case does not count, a change of case finds the file itself in the way.
    const itself = target?.ino === source.ino && from.toLowerCase() === to.toLowerCase();
    if (target && !itself) throw new Error(`${basename(to)} exists already`);
    await onceFree(() => rename(from, to));
  } catch (error) {
    refuse('rename', from, error);
  }
}
