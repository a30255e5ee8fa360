import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** By relative path. An object is written as JSON. */
export type Files = Record<string, string | Uint8Array | object>;

const folders: string[] = [];

export function removeFolders(): void {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}
process.on('exit', removeFolders);

export function writeFiles(folder: string, files: Files): void {
  for (const [name, contents] of Object.entries(files)) {
    const plain = typeof contents === 'string' || contents instanceof Uint8Array;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), plain ? contents : JSON.stringify(contents, null, 2));
  }
}

/** A new temporary folder that holds `files`. */
export function makeFolder(files: Files = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'clwb-test-')));
  folders.push(folder);
  writeFiles(folder, files);
  return folder;
}
