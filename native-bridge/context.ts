import koffi from 'koffi';
import { byVersion } from '../shared/device/predicates';
import {
  ADDRESSING_MODES,
  CHANNEL_ORDERS,
  CHANNEL_TYPES,
  FILTER_MODES,
  IMAGE_TYPES,
  type ImageFormat,
  type ImageType,
} from '../shared/image-format';
import { ErrorCode } from '../shared/opencl/error-codes';
import { violation } from '../shared/opencl/violation';
import { addresses, callAsIs, cl, sizes } from './api';
import { CL } from './constants';
import type { Device } from './device';
import { BuildError, checkCLError, OpenCLError } from './error';
import { UserEvent } from './event';
import { Handle } from './handle';
import { type HostData, ownerOf, pointerTo, requireBytes } from './host-memory';
import { printErrorFunction } from './libc';
import { afterLoans } from './loans';
import {
  Buffer,
  extentOf,
  Image,
  type ImageDescription,
  objectId,
  Sampler,
  SvmBuffer,
} from './memory';
import { Program } from './program';
import { Queue } from './queue';
import { rectEnd } from './region';
import { Storages } from './storage';

export interface ContextOptions {
  /**
   * Has the driver write the text of its errors to standard error. A JavaScript callback can't do
   * that job: a driver calls from its own threads, and would deadlock with a blocking wait.
   */
  readonly printErrors?: boolean;
}

export interface QueueOptions {
  readonly profiling?: boolean;
  readonly outOfOrder?: boolean;
}

export interface MemoryOptions {
  /** `CL.MEM_...` bits. With `data` and without `CL.MEM_USE_HOST_PTR`, the data is copied. */
  readonly flags?: number;
  readonly data?: HostData;
}

export interface SamplerOptions {
  readonly normalized?: boolean;
  readonly addressing?: keyof typeof ADDRESSING_MODES;
  readonly filter?: keyof typeof FILTER_MODES;
}

const takesIL = (device: Device): boolean =>
  byVersion(2, 1)(device) && device.getInfo('CL_DEVICE_IL_VERSION').length > 0;

export const hasSvm = (device: Device): boolean =>
  byVersion(2, 0)(device) && device.getInfo('CL_DEVICE_SVM_CAPABILITIES').length > 0;

const nameOf = <Name extends string>(table: Record<Name, number>, value: number | undefined) =>
  (Object.keys(table) as Name[]).find((name) => table[name] === value);

export class Context extends Handle {
  readonly devices: readonly [Device, ...Device[]];
  private readonly storages = new Storages();

  /** The devices must be of one platform. */
  constructor(wanted: Device | readonly Device[], { printErrors }: ContextOptions = {}) {
    const [first, ...rest] = [wanted].flat();
    if (!first) throw new RangeError('A context needs a device, but none was given.');
    if (rest.some(({ platformId }) => platformId !== first.platformId)) {
      throw new RangeError('The devices of a context must be of one platform.');
    }
    const devices = [first, ...rest] as const;
    const properties = BigUint64Array.of(BigInt(CL.CONTEXT_PLATFORM), devices[0].platformId, 0n);
    const notify = printErrors ? printErrorFunction() : null;
    super(cl.clCreateContext(properties, devices.length, addresses(devices), notify, null), (id) =>
      cl.clReleaseContext(id),
    );
    this.devices = devices;
  }

  protected get kind(): string {
    return 'context';
  }

  createQueue({ profiling, outOfOrder }: QueueOptions = {}, device = this.devices[0]): Queue {
    const properties =
      (profiling ? CL.QUEUE_PROFILING_ENABLE : 0) |
      (outOfOrder ? CL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
    return new Queue(
      cl.clCreateCommandQueue(this.id, device.id, properties),
      device,
      this.storages,
    );
  }

  createProgram(source: string): Program {
    return new Program(cl.clCreateProgramWithSource(this.id, 1, [source], null), this.devices);
  }

  /** One binary for each device, as `Program.getBinaries` gives them. It still needs a build. */
  createProgramWithBinaries(binaries: readonly Uint8Array[]): Program {
    if (binaries.length !== this.devices.length) {
      throw new RangeError(
        `Give a binary for each device: ${this.devices.length}, not ${binaries.length}.`,
      );
    }
    const lengths = sizes(binaries.map((binary) => binary.length));
    const pointers = BigUint64Array.from(binaries, (binary) => koffi.address(binary));
    const devices = addresses(this.devices);
    return new Program(
      cl.clCreateProgramWithBinary(this.id, devices.length, devices, lengths, pointers, null),
      this.devices,
    );
  }

  /** From SPIR-V, which every device must take. It still needs a build. */
  createProgramWithIL(il: Uint8Array): Program {
    // A driver from before OpenCL 2.1 has no such entry, and the loader would jump to nowhere.
    const unable = this.devices.find((device) => !takesIL(device));
    if (unable) violation('CL_INVALID_OPERATION', `${unable.name} does not take SPIR-V.`);
    return new Program(cl.clCreateProgramWithIL(this.id, il, il.length), this.devices);
  }

  /** Joins programs that were compiled. Throws a `BuildError` that holds the log. */
  linkProgram(units: readonly Program[], options = ''): Program {
    const status = new Int32Array(1);
    const inputs = [units.length, addresses(units)];
    const id = callAsIs('clLinkProgram', this.id, 0, null, options, ...inputs, null, null, status);
    if (status[0] === ErrorCode.CL_LINK_PROGRAM_FAILURE) {
      using failed = id ? new Program(id, this.devices) : undefined;
      throw new BuildError(status[0], failed?.getBuildLog() ?? '', 'clLinkProgram');
    }
    checkCLError(status, 'clLinkProgram');
    return new Program(id!, this.devices);
  }

  /** Coarse-grained shared virtual memory, which every device must have. */
  createSvmBuffer(byteLength: number): SvmBuffer {
    const unable = this.devices.find((device) => !hasSvm(device));
    if (unable) violation('CL_INVALID_OPERATION', `${unable.name} has no shared virtual memory.`);
    const context = this.id;
    const address = callAsIs('clSVMAlloc', context, CL.MEM_READ_WRITE, byteLength, 0);
    if (!address) throw new OpenCLError(ErrorCode.CL_MEM_OBJECT_ALLOCATION_FAILURE, 'clSVMAlloc');
    // clSVMFree does not wait for the commands that use the memory, and needs the context.
    cl.clRetainContext(context);
    const allocation = {};
    const buffer = new SvmBuffer(address, byteLength, this.storages.of(allocation));
    afterLoans(allocation, () => {
      callAsIs('clSVMFree', context, address);
      cl.clReleaseContext(context);
    });
    return buffer;
  }

  /** Of a size in bytes, or with the size and the contents of some data. */
  createBuffer(byteLength: number | HostData, options: MemoryOptions = {}): Buffer {
    if (typeof byteLength !== 'number') {
      return this.createBuffer(byteLength.byteLength, { ...options, data: byteLength });
    }
    requireBytes(options.data, byteLength, 'The buffer');
    const { flags, pointer, storage } = this.memoryArguments(options);
    return new Buffer(cl.clCreateBuffer(this.id, flags, byteLength, pointer), byteLength, storage);
  }

  createImage(description: ImageDescription, options: MemoryOptions = {}): Image {
    const { type, format, width, height = 0, depth = 0, layers = 0, buffer } = description;
    const { rowPitch = 0, slicePitch = 0 } = description;
    if (options.data) {
      const [, ...rest] = extentOf(description);
      // The second coordinate of a 1D array counts slices.
      const layout = { rowPitch: (type === 'image1d_array' && slicePitch) || rowPitch, slicePitch };
      const row = width * this.pixelBytes(description, options);
      requireBytes(options.data, rectEnd([row, ...rest], layout), 'The image');
    }
    const { flags, pointer, storage } = this.memoryArguments(options);
    // cl_image_desc, with its mip levels and samples left at 0.
    const desc = sizes([
      IMAGE_TYPES[type],
      width,
      height,
      depth,
      layers,
      rowPitch,
      slicePitch,
      0,
      0,
    ]);
    desc[8] = buffer ? objectId(buffer) : 0n;
    const channels = Uint32Array.of(CHANNEL_ORDERS[format.order], CHANNEL_TYPES[format.type]);
    const id = cl.clCreateImage(this.id, flags, channels, desc, pointer);
    return new Image(id, description, storage ?? buffer?.storage);
  }

  /** The core formats among those that the devices list. */
  getImageFormats(type: ImageType, flags: number = CL.MEM_READ_WRITE): ImageFormat[] {
    const count = new Uint32Array(1);
    cl.clGetSupportedImageFormats(this.id, flags, IMAGE_TYPES[type], 0, null, count);
    const pairs = new Uint32Array(count[0]! * 2);
    if (pairs.length) {
      cl.clGetSupportedImageFormats(this.id, flags, IMAGE_TYPES[type], count[0]!, pairs, null);
    }
    return Array.from({ length: count[0]! }, (_, i) => ({
      order: nameOf(CHANNEL_ORDERS, pairs[2 * i]),
      type: nameOf(CHANNEL_TYPES, pairs[2 * i + 1]),
    })).filter((format): format is ImageFormat => !!format.order && !!format.type);
  }

  createSampler(options: SamplerOptions = {}): Sampler {
    const { normalized = false, addressing = 'clamp_to_edge', filter = 'nearest' } = options;
    return new Sampler(
      cl.clCreateSampler(this.id, +normalized, ADDRESSING_MODES[addressing], FILTER_MODES[filter]),
    );
  }

  createUserEvent(): UserEvent {
    return new UserEvent(cl.clCreateUserEvent(this.id));
  }

  /** Asks the driver, with an image of one pixel. */
  private pixelBytes({ type, format }: ImageDescription, { flags = 0 }: MemoryOptions): number {
    const access = flags & (CL.MEM_READ_WRITE | CL.MEM_READ_ONLY | CL.MEM_WRITE_ONLY);
    const pixel = { type, format, width: 1, height: 1, depth: 1, layers: 1 };
    using image = this.createImage(pixel, { flags: access });
    return image.elementSize;
  }

  private memoryArguments({ flags = CL.MEM_READ_WRITE, data }: MemoryOptions) {
    const inPlace = (flags & CL.MEM_USE_HOST_PTR) !== 0;
    return {
      flags: data && !inPlace ? flags | CL.MEM_COPY_HOST_PTR : flags,
      pointer: data ? pointerTo(data) : null,
      storage: data && inPlace ? this.storages.of(ownerOf(data)) : undefined,
    };
  }
}
