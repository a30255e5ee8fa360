import type { ImageFormat, ImageType } from '../shared/image-format';
import { type Address, cl, sizes } from './api';
import { CL } from './constants';
import { Handle } from './handle';
import { requireRange } from './host-memory';
import { Info } from './info';
import type { Storage } from './storage';

export abstract class Memory extends Handle {
  protected constructor(
    id: Address,
    /** The host memory that the driver uses in place, if it does. */
    readonly storage?: Storage,
    free: (id: Address) => void = cl.clReleaseMemObject,
  ) {
    const endUse = storage?.use();
    super(id, (memory) => {
      endUse?.();
      free(memory);
    });
  }
}

export class Buffer extends Memory {
  constructor(
    id: Address,
    readonly byteLength: number,
    storage?: Storage,
    free?: (id: Address) => void,
  ) {
    super(id, storage, free);
  }

  protected get kind(): string {
    return 'buffer';
  }

  /** `offset` must be a multiple of the device's `baseAlignment`. */
  createSubBuffer(offset: number, byteLength: number, flags = 0): Buffer {
    const region = sizes([offset, byteLength]);
    const id = cl.clCreateSubBuffer(this.id, flags, CL.BUFFER_CREATE_TYPE_REGION, region);
    return new Buffer(id, byteLength, this.storage);
  }
}

/**
 * Coarse-grained shared virtual memory, whose `id` is its address. A queue reads, writes, fills
 * and maps it like a buffer, and copies it to other SVM. OpenCL has no other command for it.
 */
export class SvmBuffer extends Buffer {
  /** The memory is freed once every use of its storage has ended. */
  constructor(address: Address, byteLength: number, storage: Storage | undefined) {
    super(address, byteLength, storage, () => {});
  }

  protected override get kind(): string {
    return 'SVM buffer';
  }

  /** The address of a part. A driver is given only that, so the bounds are checked here. */
  addressOf(offset: number, byteLength: number): Address {
    requireRange(this, offset, byteLength);
    return this.id + BigInt(offset);
  }

  /** A pointer into it, at any offset. */
  override createSubBuffer(offset: number, byteLength: number): SvmBuffer {
    return new SvmBuffer(this.addressOf(offset, byteLength), byteLength, this.storage);
  }
}

/** For a call that would take the address of SVM for a memory object, and crash. */
export function objectId(memory: Memory): Address {
  if (!(memory instanceof SvmBuffer)) return memory.id;
  throw new TypeError('This command takes a memory object, but was given SVM.');
}

export interface ImageDescription {
  readonly type: ImageType;
  readonly format: ImageFormat;
  readonly width: number;
  readonly height?: number;
  readonly depth?: number;
  /** The number of images in an array. */
  readonly layers?: number;
  /** What an `image1d_buffer` or an `image2d` is a view of. */
  readonly buffer?: Buffer;
  /** In bytes, of the buffer or the host's data. 0 or absent: there are no gaps. */
  readonly rowPitch?: number;
  readonly slicePitch?: number;
}

export function extentOf({ type, width, height, depth, layers }: ImageDescription): number[] {
  const further = {
    image1d: [],
    image1d_buffer: [],
    image1d_array: [layers],
    image2d: [height],
    image2d_array: [height, layers],
    image3d: [height, depth],
  }[type];
  return [width, further[0] ?? 1, further[1] ?? 1];
}

export class Image extends Memory {
  constructor(
    id: Address,
    readonly description: ImageDescription,
    storage?: Storage,
  ) {
    super(id, storage);
  }

  protected get kind(): string {
    return 'image';
  }

  /** The bytes of one pixel. */
  get elementSize(): number {
    return new Info((...args) => cl.clGetImageInfo(this.id, ...args)).number(CL.IMAGE_ELEMENT_SIZE);
  }

  /** The region that covers the whole image. */
  get extent(): readonly number[] {
    return extentOf(this.description);
  }
}

export class Sampler extends Handle {
  constructor(id: Address) {
    super(id, (sampler) => cl.clReleaseSampler(sampler));
  }

  protected get kind(): string {
    return 'sampler';
  }
}
