import type { ImageFormat, ImageType } from '../shared/image-format';
import { type Address, cl, sizes } from './api';
import { CL } from './constants';
import { Handle } from './handle';
import { Info } from './info';
import type { Storage } from './storage';

export abstract class Memory extends Handle {
  protected constructor(
    id: Address,
    /** The host memory that the driver uses in place, if it does. */
    readonly storage?: Storage,
  ) {
    const endUse = storage?.use();
    super(id, (memory) => {
      endUse?.();
      cl.clReleaseMemObject(memory);
    });
  }
}

export class Buffer extends Memory {
  constructor(
    id: Address,
    readonly byteLength: number,
    storage?: Storage,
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
    return new Buffer(id, byteLength, this.storage);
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
