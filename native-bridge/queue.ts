import { type Address, addresses, cl } from './api';
import { CL } from './constants';
import { Event } from './event';
import { Handle } from './handle';
import { type HostData, HostMemory, pointerTo } from './host-memory';
import type { Kernel } from './kernel';
import type { Buffer, Image, Memory } from './memory';
import { type ImageRegion, type NDRange, origin3, pitches, type RectSide, region3 } from './region';

export interface CommandOptions {
  /** The events that must complete first. */
  readonly after?: readonly Event[];
}

interface Blocking extends CommandOptions {
  /** Return only when the transfer is done. */
  readonly blocking?: boolean;
}

interface Range {
  readonly offset?: number;
  readonly byteLength?: number;
}

interface RectTransfer extends Blocking {
  /** Bytes, rows and slices. */
  readonly region: readonly number[];
  readonly buffer?: RectSide;
  readonly host?: RectSide;
}

export interface Mapping {
  readonly event: Event;
  readonly target: Memory;
  /** Good from when the event completes until the unmap. */
  readonly memory: HostMemory;
}

type Enqueue = (...args: Parameters<typeof cl.clFlush>) => unknown;

const eventOut = new BigUint64Array(1);

/** A command queue. Each command gives an event, which the caller releases. */
export class Queue extends Handle {
  /** What the driver may still read or write, kept from the garbage collector. */
  private readonly inFlight = new Set<HostData>();

  constructor(id: Address) {
    super(id, (queue) => cl.clReleaseCommandQueue(queue));
  }

  protected get kind(): string {
    return 'queue';
  }

  flush(): void {
    cl.clFlush(this.id);
  }

  /** Blocks until every command so far is complete. */
  finish(): void {
    cl.clFinish(this.id);
    this.inFlight.clear();
  }

  launch(kernel: Kernel, { global, local, offset }: NDRange, options?: CommandOptions): Event {
    const args = [kernel.id, global.length, offset, global, local];
    return this.enqueue(cl.clEnqueueNDRangeKernel, args, options);
  }

  /** Launches a single work-item. */
  task(kernel: Kernel, options?: CommandOptions): Event {
    return this.enqueue(cl.clEnqueueTask, [kernel.id], options);
  }

  writeBuffer(buffer: Buffer, data: HostData, options?: Blocking & { offset?: number }): Event {
    return this.transfer(cl.clEnqueueWriteBuffer, buffer, data, options);
  }

  readBuffer(buffer: Buffer, data: HostData, options?: Blocking & { offset?: number }): Event {
    return this.transfer(cl.clEnqueueReadBuffer, buffer, data, options);
  }

  copyBuffer(
    from: Buffer,
    to: Buffer,
    options: CommandOptions & { fromOffset?: number; toOffset?: number; byteLength?: number } = {},
  ): Event {
    const { fromOffset = 0, toOffset = 0, byteLength = from.byteLength - fromOffset } = options;
    const args = [from.id, to.id, fromOffset, toOffset, byteLength];
    return this.enqueue(cl.clEnqueueCopyBuffer, args, options);
  }

  fillBuffer(
    buffer: Buffer,
    pattern: ArrayBufferView,
    options: CommandOptions & Range = {},
  ): Event {
    const { offset = 0, byteLength = buffer.byteLength - offset } = options;
    const args = [buffer.id, pattern, pattern.byteLength, offset, byteLength];
    return this.enqueue(cl.clEnqueueFillBuffer, args, options);
  }

  writeBufferRect(buffer: Buffer, data: HostData, options: RectTransfer): Event {
    return this.transferRect(cl.clEnqueueWriteBufferRect, buffer, data, options);
  }

  readBufferRect(buffer: Buffer, data: HostData, options: RectTransfer): Event {
    return this.transferRect(cl.clEnqueueReadBufferRect, buffer, data, options);
  }

  copyBufferRect(
    source: Buffer,
    target: Buffer,
    options: CommandOptions & { region: readonly number[]; from?: RectSide; to?: RectSide },
  ): Event {
    const { region, from = {}, to = {} } = options;
    const box = [origin3(from.origin), origin3(to.origin), region3(region)];
    const args = [source.id, target.id, ...box, ...pitches(from), ...pitches(to)];
    return this.enqueue(cl.clEnqueueCopyBufferRect, args, options);
  }

  /** `data` holds the region's pixels with no gaps. */
  writeImage(image: Image, data: HostData, options?: Blocking & ImageRegion): Event {
    return this.transferImage(cl.clEnqueueWriteImage, image, data, options);
  }

  readImage(image: Image, data: HostData, options?: Blocking & ImageRegion): Event {
    return this.transferImage(cl.clEnqueueReadImage, image, data, options);
  }

  copyImage(
    from: Image,
    to: Image,
    options: CommandOptions & ImageRegion & { toOrigin?: readonly number[] } = {},
  ): Event {
    const [origin, region] = boxOf(from, options);
    const args = [from.id, to.id, origin, origin3(options.toOrigin), region];
    return this.enqueue(cl.clEnqueueCopyImage, args, options);
  }

  /** `color` is four floats, or four integers for an image of unnormalised integers. */
  fillImage(
    image: Image,
    color: Float32Array | Int32Array | Uint32Array,
    options: CommandOptions & ImageRegion = {},
  ): Event {
    return this.enqueue(
      cl.clEnqueueFillImage,
      [image.id, color, ...boxOf(image, options)],
      options,
    );
  }

  copyImageToBuffer(
    from: Image,
    to: Buffer,
    options: CommandOptions & ImageRegion & { offset?: number } = {},
  ): Event {
    const args = [from.id, to.id, ...boxOf(from, options), options.offset ?? 0];
    return this.enqueue(cl.clEnqueueCopyImageToBuffer, args, options);
  }

  copyBufferToImage(
    from: Buffer,
    to: Image,
    options: CommandOptions & ImageRegion & { offset?: number } = {},
  ): Event {
    const args = [from.id, to.id, options.offset ?? 0, ...boxOf(to, options)];
    return this.enqueue(cl.clEnqueueCopyBufferToImage, args, options);
  }

  /** `flags` is a mask of `CL.MAP_...` bits. */
  mapBuffer(buffer: Buffer, flags: number, options: Blocking & Range = {}): Mapping {
    const { blocking = false, offset = 0, byteLength = buffer.byteLength - offset } = options;
    const args = [buffer.id, +blocking, flags, offset, byteLength];
    const address = cl.clEnqueueMapBuffer(this.id, ...args, ...waitList(options), eventOut);
    const memory = new HostMemory(address, byteLength);
    return { event: new Event(eventOut[0]!), target: buffer, memory };
  }

  mapImage(
    image: Image,
    flags: number,
    options: Blocking & ImageRegion = {},
  ): Mapping & { rowPitch: number; slicePitch: number } {
    const [row, slice] = [new BigUint64Array(1), new BigUint64Array(1)];
    const args = [image.id, +!!options.blocking, flags, ...boxOf(image, options), row, slice];
    const address = cl.clEnqueueMapImage(this.id, ...args, ...waitList(options), eventOut);
    const [rowPitch, slicePitch] = [Number(row[0]), Number(slice[0])];
    const [width = 1, height = 1, depth = 1] = options.region ?? image.extent;
    const bytes = (depth - 1) * slicePitch + (height - 1) * rowPitch + width * image.elementSize;
    const memory = new HostMemory(address, bytes);
    return { event: new Event(eventOut[0]!), target: image, memory, rowPitch, slicePitch };
  }

  unmap({ target, memory }: Mapping, options?: CommandOptions): Event {
    const event = this.enqueue(cl.clEnqueueUnmapMemObject, [target.id, memory.id], options);
    memory.release();
    return event;
  }

  /** Moves the objects to this queue's device, or with `toHost` to the host. */
  migrate(objects: readonly Memory[], options: CommandOptions & { toHost?: boolean } = {}): Event {
    const flags = options.toHost ? CL.MIGRATE_MEM_OBJECT_HOST : 0;
    const args = [objects.length, addresses(objects), flags];
    return this.enqueue(cl.clEnqueueMigrateMemObjects, args, options);
  }

  marker(options?: CommandOptions): Event {
    return this.enqueue(cl.clEnqueueMarkerWithWaitList, [], options);
  }

  barrier(options?: CommandOptions): Event {
    return this.enqueue(cl.clEnqueueBarrierWithWaitList, [], options);
  }

  private enqueue(call: Enqueue, args: Parameters<Enqueue>, options?: CommandOptions): Event {
    call(this.id, ...args, ...waitList(options), eventOut);
    return new Event(eventOut[0]!);
  }

  private lend(data: HostData, blocking: boolean | undefined) {
    if (!blocking) this.inFlight.add(data);
    return pointerTo(data);
  }

  private transfer(call: Enqueue, buffer: Buffer, data: HostData, options: Blocking & Range = {}) {
    const { blocking = false, offset = 0 } = options;
    const args = [buffer.id, +blocking, offset, data.byteLength, this.lend(data, blocking)];
    return this.enqueue(call, args, options);
  }

  private transferRect(call: Enqueue, target: Buffer, data: HostData, options: RectTransfer) {
    const { blocking = false, region, buffer = {}, host = {} } = options;
    const box = [origin3(buffer.origin), origin3(host.origin), region3(region)];
    const layout = [...box, ...pitches(buffer), ...pitches(host)];
    return this.enqueue(
      call,
      [target.id, +blocking, ...layout, this.lend(data, blocking)],
      options,
    );
  }

  private transferImage(
    call: Enqueue,
    image: Image,
    data: HostData,
    options: Blocking & ImageRegion = {},
  ) {
    const { blocking = false } = options;
    const args = [image.id, +blocking, ...boxOf(image, options), 0, 0, this.lend(data, blocking)];
    return this.enqueue(call, args, options);
  }
}

const NO_EVENTS = [0, null] as const;

function waitList(options?: CommandOptions) {
  return options?.after?.length
    ? ([options.after.length, addresses(options.after)] as const)
    : NO_EVENTS;
}

function boxOf(image: Image, { origin, region = image.extent }: ImageRegion) {
  return [origin3(origin), region3(region)] as const;
}
