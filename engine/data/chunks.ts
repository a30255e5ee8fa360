import type { HostMemory } from '../../native-bridge';
import type { ClType } from '../../shared/types/model';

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

/** Writes a chunk's elements. Chunks may be asked for in any order. */
export type Producer = (chunk: Chunk) => void;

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

/** Copies of what `memory` holds. */
export function* chunksIn(elements: Elements, memory: HostMemory): Generator<Chunk> {
  for (const chunk of chunksOf(elements)) {
    memory.read(chunk.view, chunk.first * elements.type.size);
    yield chunk;
  }
}

export function fillMemory(elements: Elements, memory: HostMemory, produce: Producer): void {
  for (const chunk of chunksOf(elements)) {
    produce(chunk);
    memory.write(chunk.view, chunk.first * elements.type.size);
  }
}
