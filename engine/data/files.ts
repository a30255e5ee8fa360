import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fail } from '../../shared/problem';
import { explainFileErrors } from '../source/documents';
import { onceFreeSync } from './held';
import { clearAbandoned, newPartialName } from './partial-files';

/** A data file to read. It is opened for each read, so that nothing is left to close. */
export class InputFile {
  /** As messages call it. */
  readonly name: string;
  readonly size: number;
  /** Changes with its contents. A small file has none: it can change within a tick of the clock. */
  readonly stamp?: string;

  constructor(readonly path: string) {
    this.name = basename(path);
    const stats = explainFileErrors(`Can't read ${path}`, () => fs.statSync(path));
    // A pipe or a device might never end.
    if (!stats.isFile()) fail('input', `Can't read ${path}: it is not an ordinary file.`);
    this.size = stats.size;
    if (this.size > 2 ** 20) this.stamp = String([path, stats.ino, this.size, stats.ctimeMs]);
    if (!this.size) fail('input', `${path} is empty.`);
  }

  /** Fills `target` from `position` on, and returns it. */
  read<T extends ArrayBufferView>(target: T, position: number): T {
    const bytes = new Uint8Array(target.buffer, target.byteOffset, target.byteLength);
    explainFileErrors(`Can't read ${this.path}`, () => {
      const fd = fs.openSync(this.path, 'r');
      try {
        for (let done = 0; done < bytes.length;) {
          const count = fs.readSync(fd, bytes, done, bytes.length - done, position + done);
          done += count || fail('input', `${this.name} became shorter while it was being read.`);
        }
      } finally {
        fs.closeSync(fd);
      }
    });
    return target;
  }

  /** Fewer than `most` bytes at the file's end. */
  bytes(position: number, most: number): Buffer {
    return this.read(Buffer.alloc(Math.max(0, Math.min(most, this.size - position))), position);
  }
}

/** What is read of a file, or of a member of an archive. */
export type Bytes = Pick<InputFile, 'name' | 'size' | 'read' | 'bytes'>;

type Data = ArrayBufferView | string;
export type Write = (data: Data) => void;

/** Refuses a path that can't be saved to, and gives the file that it stands for. */
export function checkWritable(path: string): string {
  return explainFileErrors(`Can't write ${path}`, () => {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) fail('input', `Can't write ${path}: it is not an ordinary file.`);
    const target = stats ? fs.realpathSync(path) : path;
    if (stats) fs.accessSync(target, fs.constants.W_OK);
    fs.accessSync(dirname(target), fs.constants.W_OK);
    return target;
  });
}

/** Where `path` is written first, to take the place of `target` once it is whole. */
export function planReplacement(path: string, partialName = newPartialName()) {
  const target = checkWritable(path);
  const mode = fs.statSync(target, { throwIfNoEntry: false })?.mode;
  clearAbandoned(dirname(target));
  return { target, mode, partial: join(dirname(target), partialName) };
}

/** Has a worker write `path` under the name that it is given. Stop kills it before it can tidy up. */
export async function writeInWorker<T>(
  path: string,
  write: (partialName: string) => Promise<T>,
): Promise<T> {
  const partial = join(dirname(checkWritable(path)), newPartialName());
  try {
    return await write(basename(partial));
  } finally {
    await fs.promises.rm(partial, { force: true, maxRetries: 3 }).catch(() => {});
  }
}

/** The file appears whole or not at all, so a failure keeps what was there. Gives its size. */
export function writeWhole(
  path: string,
  contents: Data | ((write: Write) => void),
  partialName?: string,
): number {
  const { target, mode, partial } = planReplacement(path, partialName);
  return explainFileErrors(`Can't write ${path}`, () => {
    const fd = fs.openSync(partial, 'wx', mode);
    const write: Write = (data) => fs.writeFileSync(fd, data as NodeJS.ArrayBufferView | string);
    try {
      try {
        if (typeof contents === 'function') contents(write);
        else write(contents);
      } finally {
        fs.closeSync(fd);
      }
      onceFreeSync(() => fs.renameSync(partial, target));
      return fs.statSync(target).size;
    } finally {
      fs.rmSync(partial, { force: true });
    }
  });
}
