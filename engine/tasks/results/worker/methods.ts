import type { DataFormat } from '../../../../shared/data/formats';
import type { SavedData } from '../../../../shared/data/model';
import type { BufferRef, PageRequest, Page } from '../../../../shared/results/model';
import { chunksIn } from '../../../data/chunks';
import { writeFile } from '../../../data/formats';
import { resultBuffer } from '../../../worker/results';
import { MAX_PAGE_BYTES } from './queries';

export { query } from './queries';

/** Writes a kept buffer to a path on the worker's machine. */
export function save(
  request: BufferRef & { path: string; format: DataFormat; partialName: string },
): SavedData {
  const buffer = resultBuffer(request);
  const chunks = () => chunksIn(buffer, buffer.contents);
  return writeFile(request.path, request.format, { ...buffer, chunks }, request.partialName);
}

export function page(request: PageRequest): Page {
  const { type, length, contents } = resultBuffer(request);
  const start = Math.min(request.start, length);
  const count = Math.min(request.count, length - start, Math.ceil(MAX_PAGE_BYTES / type.size));
  return { start, bytes: contents.read(new Uint8Array(count * type.size), start * type.size) };
}
