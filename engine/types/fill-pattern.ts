import { violation } from '../../shared/opencl/violation';
import type { ClType } from '../../shared/types/model';

const PATTERN_SIZES = [128, 64, 32, 16, 8, 4, 2, 1];

/** What an image is filled with, by the suffix of its `read_image` function. */
export const COLOR_TYPES = { f: 'float4', i: 'int4', ui: 'uint4' };

/** A struct of another size can still be filled if its bytes repeat, as zeros do. */
export function patternOf(bytes: Uint8Array, type: ClType): Uint8Array {
  const size = PATTERN_SIZES.find((candidate) => type.size % candidate === 0)!;
  if (bytes.every((byte, i) => byte === bytes[i % size])) return bytes.subarray(0, size);
  const message = `OpenCL fills only with patterns of 1, 2, 4 … 128 bytes, and a ${type.name} has ${type.size}. Use a write step with "data": { "fill": … }.`;
  return violation('CL_INVALID_VALUE', message);
}
