// fixtures/first-release is one user's folders as commit b19d0ab wrote them, through its window and
// clwb on PoCL. Only the root, the device's name and the driver's version were then made neutral.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { makeFolder, writeFiles } from './folders';

export const FIRST_RELEASE = 'testing/fixtures/first-release';

/** The text of each file in a part of `folder`, by its path from `folder`. */
export const filesBelow = (folder: string, part = ''): Record<string, string> =>
  Object.fromEntries(
    readdirSync(join(folder, part), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [relative(folder, path), readFileSync(path, 'utf8')]),
  );

/**
 * Those folders in a new place, as that release would have written them there for this device.
 * It named files by hashes of paths and devices. `hashed.json` has the text behind each hash, so
 * that none of today's code has a say in the names.
 */
export function unpackFirstRelease(device: { name: string; driverVersion: string }) {
  const root = makeFolder();
  const local = (text: string) =>
    text
      .replaceAll('/USER', root)
      .replaceAll('SOME_CPU-', `${device.name.slice(0, 48)} `.replace(/\W+/g, '-'))
      .replaceAll('SOME_CPU', device.name)
      .replaceAll('SOME_DRIVER', device.driverVersion);
  const { 'hashed.json': hashed, ...stored } = filesBelow(FIRST_RELEASE);
  const hashes = Object.entries<string>(JSON.parse(hashed!)).map(([old, text]) => {
    const hash = createHash('sha256').update(local(text)).digest('hex');
    return [old, hash.slice(0, old.length)] as const;
  });
  const moved = (text: string) =>
    hashes.reduce((all, [old, hash]) => all.replaceAll(old, hash), local(text));
  const files = Object.fromEntries(
    Object.entries(stored).map(([name, text]) => [moved(name), moved(text)]),
  );
  writeFiles(root, files);
  return { root, files };
}
