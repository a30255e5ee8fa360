import { readdirSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { makeFolder, removeFolders, writeFiles } from '../../../testing/folders';

process.env.XDG_CACHE_HOME = makeFolder();
const { CACHE, findEntry, pruneCache } = await import('./cache');
afterAll(removeFolders);

function store(folder, days, size = 1) {
  writeFiles(CACHE, { [`${folder}/file`]: '' });
  truncateSync(join(CACHE, folder, 'file'), size);
  const used = Date.now() / 1000 - days * 24 * 3600;
  utimesSync(join(CACHE, folder), used, used);
}

test('the cache drops what is old or over its size, but nothing used today', async () => {
  store('workers/recent', 29);
  store('workers/old', 31);
  store('workers/asked-for', 31);
  store('data/today', 0, 5 * 2 ** 30);
  store('data/also-today', 0.5, 5 * 2 ** 30);
  store('data/last-week', 7);
  await findEntry({ name: 'workers/asked-for/file', size: 1 });
  await pruneCache();
  expect(readdirSync(join(CACHE, 'workers'))).toEqual(['asked-for', 'recent']);
  expect(readdirSync(join(CACHE, 'data'))).toEqual(['also-today', 'today']);
});
