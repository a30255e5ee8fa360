import { createHash } from 'node:crypto';
import type { BufferRef } from '../../../../shared/results/model';
import { resultBuffer } from '../../../worker/results';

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
