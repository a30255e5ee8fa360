import type { ClType } from '../../../shared/types/model';

/** Small enough to stay in the processor's cache. */
const CHUNK_BYTES = 256 * 1024;

export interface Elements {
  readonly type: ClType;
  readonly length: number;
}

/** Room for a run of whole elements, in the device's layout. */
export interface Chunk {
  /** The index of its first element. */
  readonly first: number;
  readonly count: number;
  readonly view: DataView;
}

export const elementsPerChunk = (type: ClType): number => Math.ceil(CHUNK_BYTES / type.size);

/** Covers a buffer of any size, which no one typed array can. The chunks share their memory. */
export function* chunksOf({ type, length }: Elements): Generator<Chunk> {
  const most = Math.min(length, elementsPerChunk(type));
  const room = new ArrayBuffer(most * type.size);
  for (let first = 0; first < length; first += most) {
    const count = Math.min(most, length - first);
    yield { first, count, view: new DataView(room, 0, count * type.size) };
  }
}
