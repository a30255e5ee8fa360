import { createHash } from 'node:crypto';
import { HostMemory } from '../../../../native-bridge';
import type { BufferRef, Page } from '../../../../shared/results/model';
import { copyBytes } from '../../../worker/job/host-copy';
import { addToResult, resultBuffer } from '../../../worker/results';

/** A hash of each page of `count` elements, so that pages that agree need not be sent. */
export function digest({ count, ...ref }: BufferRef & { count: number }): string[] {
  const { type, length, contents } = resultBuffer(ref);
  const page = new Uint8Array(Math.min(count, length) * type.size);
  return Array.from({ length: Math.ceil(length / count) }, (_, i) => {
    const bytes = page.subarray(0, (length - i * count) * type.size);
    contents.read(bytes, i * count * type.size);
    return createHash('sha256').update(bytes).digest('base64');
  });
}

/** Puts a copy of a buffer beside it, for `overwrite` to turn into another device's contents. */
export function duplicate({ name, ...ref }: BufferRef & { name: string }): void {
  const original = resultBuffer(ref);
  const contents = HostMemory.allocate(original.contents.byteLength);
  copyBytes(original.contents, contents);
  addToResult(ref.resultId, { ...original, name, contents });
}

export function overwrite({ start, bytes, ...ref }: BufferRef & Page): void {
  const { type, contents } = resultBuffer(ref);
  contents.write(bytes, start * type.size);
}
