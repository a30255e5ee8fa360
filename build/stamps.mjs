import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { gatheredModule } from './gathered.mjs';
import { CHECKOUT_CACHE, ROOT } from './paths.mjs';

const STAMPS = join(CHECKOUT_CACHE, 'stamps');

/** @param {string} target */
const stampOf = (target, folder = STAMPS) => join(folder, `${target.replace(/\W/g, '-')}.json`);

/** What was read and written when `target` was last made. @param {string} target */
export const filesOf = (target) => Object.keys(JSON.parse(readFileSync(stampOf(target), 'utf8')));

/** @param {string} file */
function fingerprint(file) {
  if (file.startsWith('clwb:')) return gatheredModule(file);
  const stats = statSync(resolve(ROOT, file), { throwIfNoEntry: false });
  return stats ? `${stats.size}@${stats.mtimeMs}` : 'missing';
}

/** @param {string} stamp */
function isFresh(stamp) {
  try {
    const files = Object.entries(JSON.parse(readFileSync(stamp, 'utf8')));
    return files.every(([file, then]) => fingerprint(file) === then);
  } catch {
    return false;
  }
}

/**
 * Makes `target`, unless no file has changed since the last time. Says whether it did.
 * @param {string} target
 * @param {() => Promise<string[]>} make Gives the files that it read and wrote.
 */
export async function makeIfStale(target, make, folder = STAMPS) {
  const stamp = stampOf(target, folder);
  if (isFresh(stamp)) return false;
  const files = [...(await make()), 'build/bundles.mjs', 'tsconfig.json'];
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, JSON.stringify(Object.fromEntries(files.map((f) => [f, fingerprint(f)]))));
  return true;
}
