import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { fail } from '../../shared/problem';
import { InputFile } from '../data/files';
import { Stopped } from '../supervisor/failures';
import type { Upload } from './transfer';

const HASHED_BYTES = 4 * 2 ** 20;
/** File systems keep coarse times, so a file this new may change again and keep its stamp. */
const SETTLED_MS = 2000;

const digests = new Map<string, { stamp: string; digest: string }>();

function stampOf(path: string) {
  const { ino, size, mtimeMs, ctimeMs = 0 } = statSync(path, { throwIfNoEntry: false }) ?? {};
  return { stamp: [ino, size, mtimeMs, ctimeMs].join(), age: Date.now() - ctimeMs };
}

async function digestOf(file: InputFile, signal?: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  for (let position = 0; position < file.size; position += HASHED_BYTES) {
    if (signal?.aborted) throw new Stopped();
    hash.update(file.bytes(position, HASHED_BYTES));
    await setImmediate();
  }
  return hash.digest('hex');
}

/** A user's data file, named after its contents. Its own name follows, since that tells its format. */
export async function dataUpload(path: string, signal?: AbortSignal): Promise<Upload> {
  const file = new InputFile(path);
  const { stamp, age } = stampOf(path);
  const known = digests.get(path);
  const digest = known?.stamp === stamp ? known.digest : await digestOf(file, signal);
  if (age > SETTLED_MS) digests.set(path, { stamp, digest });

  const sent = createHash('sha256');
  return {
    name: `data/${digest}/${file.name}`,
    size: file.size,
    read(position, length) {
      const bytes = file.bytes(position, length);
      sent.update(bytes);
      return bytes;
    },
    verify() {
      if (sent.digest('hex') !== digest) fail('input', `${path} changed while it was being sent.`);
    },
  };
}
