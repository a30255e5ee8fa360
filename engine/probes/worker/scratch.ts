import { Resources, type Buffer, type Queue, type Releasable } from '../../../native-bridge';
import { createMemory } from '../../worker/job/buffer';
import type { Runtime } from '../../worker/runtime';

interface Piece {
  readonly name: string;
  readonly buffer: Buffer;
  readonly resources: Resources;
  taken: boolean;
}

const ZEROS = new Uint8Array(16);
const padded = (bytes: number) => ZEROS.length * Math.max(1, Math.ceil(bytes / ZEROS.length));

/** The device memory of a run's probes. */
export class Scratch implements Releasable {
  private pieces: Piece[] = [];
  private readonly kept = new Resources();

  constructor(
    private readonly runtime: Runtime,
    private readonly queue: Queue,
  ) {}

  /** Zeros, for the whole run. */
  lasting(bytes: number): Buffer {
    return this.cleared(createMemory(this.runtime, padded(bytes), this.kept), bytes);
  }

  /** Zeros, until `reclaim`. */
  take(name: string, bytes: number): Buffer {
    return this.cleared(this.piece(name, bytes), bytes);
  }

  holding(name: string, data: ArrayBufferView): Buffer {
    return this.written(this.piece(name, data.byteLength), data);
  }

  /** A blocking write may return before the data is there for another queue. On Intel's driver it does. */
  written(buffer: Buffer, data: ArrayBufferView, offset = 0): Buffer {
    this.queue.writeBuffer(buffer, data, { offset }).release();
    this.queue.finish();
    return buffer;
  }

  reclaim(): void {
    for (const piece of this.pieces) piece.taken = false;
  }

  release(): void {
    for (const { resources } of this.pieces) resources.release();
    this.kept.release();
  }

  private piece(name: string, bytes: number): Buffer {
    let piece = this.pieces.find((one) => one.name === name && !one.taken);
    if (!piece || piece.buffer.byteLength < bytes) {
      piece?.resources.release();
      const resources = new Resources();
      const buffer = createMemory(this.runtime, padded(bytes), resources);
      this.pieces = this.pieces.filter((one) => one !== piece);
      this.pieces.push((piece = { name, buffer, resources, taken: true }));
    }
    piece.taken = true;
    return piece.buffer;
  }

  private cleared(buffer: Buffer, bytes: number): Buffer {
    if (!bytes) return buffer;
    this.queue.fillBuffer(buffer, ZEROS, { byteLength: padded(bytes) }).release();
    this.queue.finish();
    return buffer;
  }
}
