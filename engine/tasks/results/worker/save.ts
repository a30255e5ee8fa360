import type { DataFormat } from '../../../../shared/data/formats';
import type { SavedData } from '../../../../shared/data/model';
import type { BufferRef } from '../../../../shared/results/model';
import { chunksIn } from '../../../data/chunks';
import { writeFile } from '../../../data/formats';
import { resultBuffer } from '../../../worker/results';

/** Writes a kept buffer to a path on the worker's machine. */
export function save(request: BufferRef & { path: string; format: DataFormat }): SavedData {
  const buffer = resultBuffer(request);
  const chunks = () => chunksIn(buffer, buffer.contents);
  return writeFile(request.path, request.format, { ...buffer, chunks });
}
