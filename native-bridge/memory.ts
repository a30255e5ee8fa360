import type { ImageFormat, ImageType } from '../shared/image-format';
import { type Address, cl, sizes } from './api';
import { CL } from './constants';
import { Handle } from './handle';
import { Info } from './info';

export abstract class Memory extends Handle {
  protected constructor(
    id: Address,
    /** What the driver's memory lives in, kept from the garbage collector. */
    protected readonly storage?: object,
  ) {
    super(id, (memory) => cl.clReleaseMemObject(memory));
  }
}

export class Buffer extends Memory {
  constructor(
    id: Address,
    readonly byteLength: number,
    storage?: object,
  ) {
    super(id, storage);
  }

  protected get kind(): string {
    return 'buffer';
  }

  /** `offset` must be a multiple of the device's `baseAlignment`. */
  createSubBuffer(offset: number, byteLength: number, flags = 0): Buffer {
    const region = sizes([offset, byteLength]);
    const id = cl.clCreateSubBuffer(this.id, flags, CL.BUFFER_CREATE_TYPE_REGION, region);
    return new Buffer(id, byteLength, this);
  }
}

export interface ImageDescription {
  readonly type: ImageType;
  readonly format: ImageFormat;
  readonly width: number;
  readonly height?: number;
  readonly depth?: number;
  /** The number of images in an array. */
  readonly layers?: number;
  /** What an `image1d_buffer` is a view of. */
  readonly buffer?: Buffer;
}

export class Image extends Memory {
  constructor(
    id: Address,
    readonly description: ImageDescription,
    storage?: object,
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
    const { type, width, height = 1, depth = 1, layers = 1 } = this.description;
    if (type === 'image1d_array') return [width, layers, 1];
    return [width, height, type === 'image2d_array' ? layers : depth];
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
