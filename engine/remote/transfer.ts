import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { fail, ProblemError } from '../../shared/problem';
import type { TaskContext } from '../../shared/task';
import { planReplacement } from '../data/files';
import { onceFree } from '../data/held';
import { fileErrorReason } from '../source/documents';
import { Stopped } from '../supervisor/failures';
import type { Connection } from './connection';

/** Together they fill ssh's own window of 2 MiB. More would only hold up Stop. */
const CHUNK_BYTES = 256 * 1024;
const CHUNKS_UNDER_WAY = 8;

export interface Upload {
  /** In the host's cache. */
  readonly name: string;
  readonly size: number;
  read(position: number, length: number): Uint8Array;
  /** Throws if what was read must not be kept. */
  verify?(): void;
}

/** Keeps several chunks under way, so that the link's delay is paid once. Progress is in bytes. */
async function* inChunks<T>(
  size: number,
  move: (position: number, length: number) => Promise<T>,
  { signal, onProgress }: TaskContext<number>,
): AsyncGenerator<T> {
  const underWay: Promise<T>[] = [];
  let next = 0;
  for (let done = 0; done < size; done += CHUNK_BYTES) {
    if (signal?.aborted) throw new Stopped();
    onProgress?.(done);
    for (; next < size && underWay.length < CHUNKS_UNDER_WAY; next += CHUNK_BYTES) {
      const chunk = move(next, Math.min(CHUNK_BYTES, size - next));
      // The first failure is thrown below, and speaks for the rest.
      chunk.catch(() => {});
      underWay.push(chunk);
    }
    yield await underWay.shift()!;
  }
}

/** The file appears in the cache whole or not at all. */
export async function upload(
  connection: Connection,
  { name, size, read, verify }: Upload,
  context: TaskContext<number> = {},
): Promise<void> {
  const id = randomUUID();
  const send = (position: number, length: number) =>
    connection.ask('append', { id, bytes: read(position, length) });
  try {
    for await (const _ of inChunks(size, send, context));
    verify?.();
    await connection.ask('keep', { id, name });
  } catch (error) {
    connection.ask('discard', { id }).catch(() => {});
    throw error;
  }
}

/** Copies a file from the host to `path`, which keeps what it had if that fails. */
export async function download(
  connection: Connection,
  from: { readonly path: string; readonly bytes: number },
  path: string,
  context: TaskContext<number>,
): Promise<void> {
  const { target, mode, partial } = planReplacement(path);
  const fetch = (position: number, length: number) =>
    connection.ask('read', { path: from.path, position, length });
  try {
    await pipeline(inChunks(from.bytes, fetch, context), createWriteStream(partial, { mode }));
    await onceFree(() => rename(partial, target));
  } catch (error) {
    if (error instanceof ProblemError || error instanceof Stopped) throw error;
    fail('input', `Can't write ${path}: ${fileErrorReason(error)}.`);
  } finally {
    await rm(partial, { force: true });
  }
}
