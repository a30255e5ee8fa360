import { ErrorCode } from '../shared/opencl/error-codes';
import { addresses, addressOf, cl, unchecked, type Address, type Argument } from './api';
import { assertMayBlock } from './blocking';
import { CL } from './constants';
import type { Device } from './device';
import { checkCLError, OpenCLError } from './error';
import { Event } from './event';
import { Handle } from './handle';
import { HostMemory, ownerOf, pointerTo, requireBytes, type HostData } from './host-memory';
import type { Kernel } from './kernel';
import { collectLoans, lendUntil } from './loans';
import { objectId, SvmBuffer, type Buffer, type Image, type Memory } from './memory';
import { runNativeKernel, type NativeAction } from './native-kernel';
import {
  origin3,
  pitches,
  rectEnd,
  region3,
  type ImageRegion,
  type NDRange,
  type RectSide,
} from './region';
import type { Storages } from './storage';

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

type ImageTransfer = Blocking & ImageRegion & Omit<RectSide, 'origin'>;

export interface Mapping {
  readonly event: Event;
  readonly target: Memory;
  /** Good from when the event completes until the unmap. */
  readonly memory: HostMemory;
}

type Enqueue = (...args: Argument[]) => unknown;

const eventOut = new BigUint64Array(1);
const eventOutAt = addressOf(eventOut);
let enqueueKernel: ReturnType<typeof unchecked> | undefined;
/** The driver gets only the addresses of a range's sizes, which would not keep them alive. */
const inUse: { range?: NDRange } = {};

/** A command queue. Each command gives an event, which the caller releases. */
export class Queue extends Handle {
  constructor(
    id: Address,
    readonly device: Device,
    storages: Storages,
  ) {
    const leave = storages.addQueue(id);
    super(id, (queue) => {
      leave();
      cl.clReleaseCommandQueue(queue);
      collectLoans();
    });
  }

  protected get kind(): string {
    return 'queue';
  }

  flush(): void {
    cl.clFlush(this.id);
  }

  /** Blocks until every command so far is complete. */
  finish(): void {
    assertMayBlock();
    cl.clFinish(this.id);
    collectLoans();
  }

  /** The same without blocking. */
  async finishAsync(): Promise<void> {
    using marker = this.marker();
    await marker.waitAsync();
    collectLoans();
  }

  launch(kernel: Kernel, range: NDRange, options?: CommandOptions): Event {
    // Spelt out, since a loop may come here a million times.
    const { offset, global, local } = (inUse.range = range).at;
    const waits = waitList(options);
    const status = (enqueueKernel ??= unchecked('clEnqueueNDRangeKernel'))(
      this.id,
      kernel.launchId,
      range.global.length,
      offset,
      global,
      local,
      waits[0],
      waits[1],
      eventOutAt,
    );
    if (status) checkCLError(status, 'clEnqueueNDRangeKernel');
    return new Event(eventOut[0]!);
  }

  /** Launches a single work-item. */
  task(kernel: Kernel, options?: CommandOptions): Event {
    return this.enqueue(cl.clEnqueueTask, [kernel.launchId], options);
  }

  /**
   * Runs `action` as a command, on a device that has `CL_EXEC_NATIVE_KERNEL`, with the memory of
   * each buffer. The event's `waitAsync` rejects with whatever it throws.
   */
  nativeKernel(
    action: NativeAction,
    buffers: readonly Buffer[] = [],
    options?: CommandOptions,
  ): Event {
    // rusticl leaves the call out of its dispatch table, so asking it would crash.
    if (
      !this.device.getInfo('CL_DEVICE_EXECUTION_CAPABILITIES').includes('CL_EXEC_NATIVE_KERNEL')
    ) {
      throw new OpenCLError(ErrorCode.CL_INVALID_OPERATION, 'clEnqueueNativeKernel');
    }
    return runNativeKernel(action, buffers, (args) =>
      this.enqueue(cl.clEnqueueNativeKernel, args, options),
    );
  }

  writeBuffer(buffer: Buffer, data: HostData, options?: Blocking & { offset?: number }): Event {
    if (buffer instanceof SvmBuffer) return this.transferSvm('write', buffer, data, options);
    return this.transfer(cl.clEnqueueWriteBuffer, buffer, data, options);
  }

  readBuffer(buffer: Buffer, data: HostData, options?: Blocking & { offset?: number }): Event {
    if (buffer instanceof SvmBuffer) return this.transferSvm('read', buffer, data, options);
    return this.transfer(cl.clEnqueueReadBuffer, buffer, data, options);
  }

  copyBuffer(
    from: Buffer,
    to: Buffer,
    options: CommandOptions & { fromOffset?: number; toOffset?: number; byteLength?: number } = {},
  ): Event {
    const { fromOffset = 0, toOffset = 0, byteLength = from.byteLength - fromOffset } = options;
    if (from instanceof SvmBuffer && to instanceof SvmBuffer) {
      const ends = [to.addressOf(toOffset, byteLength), from.addressOf(fromOffset, byteLength)];
      return this.enqueue(cl.clEnqueueSVMMemcpy, [0, ...ends, byteLength], options);
    }
    const args = [objectId(from), objectId(to), fromOffset, toOffset, byteLength];
    return this.enqueue(cl.clEnqueueCopyBuffer, args, options);
  }

  fillBuffer(
    buffer: Buffer,
    pattern: ArrayBufferView,
    options: CommandOptions & Range = {},
  ): Event {
    const { offset = 0, byteLength = buffer.byteLength - offset } = options;
    if (buffer instanceof SvmBuffer) {
      const args = [buffer.addressOf(offset, byteLength), pattern, pattern.byteLength, byteLength];
      return this.enqueue(cl.clEnqueueSVMMemFill, args, options);
    }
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
    const args = [objectId(source), objectId(target), ...box, ...pitches(from), ...pitches(to)];
    return this.enqueue(cl.clEnqueueCopyBufferRect, args, options);
  }

  /** `data` holds the region's pixels, with no gaps unless pitches are given. */
  writeImage(image: Image, data: HostData, options?: ImageTransfer): Event {
    return this.transferImage(cl.clEnqueueWriteImage, image, data, options);
  }

  readImage(image: Image, data: HostData, options?: ImageTransfer): Event {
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
    requireBytes(color, 16, 'A colour');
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
    const args = [from.id, objectId(to), ...boxOf(from, options), options.offset ?? 0];
    return this.enqueue(cl.clEnqueueCopyImageToBuffer, args, options);
  }

  copyBufferToImage(
    from: Buffer,
    to: Image,
    options: CommandOptions & ImageRegion & { offset?: number } = {},
  ): Event {
    const args = [objectId(from), to.id, options.offset ?? 0, ...boxOf(to, options)];
    return this.enqueue(cl.clEnqueueCopyBufferToImage, args, options);
  }

  /** `flags` is a mask of `CL.MAP_...` bits. */
  mapBuffer(buffer: Buffer, flags: number, options: Blocking & Range = {}): Mapping {
    const { offset = 0, byteLength = buffer.byteLength - offset } = options;
    if (buffer instanceof SvmBuffer) {
      const memory = new HostMemory(buffer.addressOf(offset, byteLength), byteLength);
      const args = [blocks(options), flags, memory.id, byteLength];
      return { event: this.enqueue(cl.clEnqueueSVMMap, args, options), target: buffer, memory };
    }
    const args = [buffer.id, blocks(options), flags, offset, byteLength];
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
    const args = [image.id, blocks(options), flags, ...boxOf(image, options), row, slice];
    const address = cl.clEnqueueMapImage(this.id, ...args, ...waitList(options), eventOut);
    const [rowPitch, slicePitch] = [Number(row[0]), Number(slice[0])];
    const bytes = hostBytes(image, { ...options, rowPitch, slicePitch });
    const memory = new HostMemory(address, bytes);
    return { event: new Event(eventOut[0]!), target: image, memory, rowPitch, slicePitch };
  }

  unmap({ target, memory }: Mapping, options?: CommandOptions): Event {
    const event =
      target instanceof SvmBuffer
        ? this.enqueue(cl.clEnqueueSVMUnmap, [memory.id], options)
        : this.enqueue(cl.clEnqueueUnmapMemObject, [target.id, memory.id], options);
    memory.release();
    return event;
  }

  /** Moves the objects to this queue's device, or with `toHost` to the host. */
  migrate(objects: readonly Memory[], options: CommandOptions & { toHost?: boolean } = {}): Event {
    const flags = options.toHost ? CL.MIGRATE_MEM_OBJECT_HOST : 0;
    const args = [objects.length, BigUint64Array.from(objects, objectId), flags];
    return this.enqueue(cl.clEnqueueMigrateMemObjects, args, options);
  }

  marker(options?: CommandOptions): Event {
    return this.enqueue(cl.clEnqueueMarkerWithWaitList, [], options);
  }

  barrier(options?: CommandOptions): Event {
    return this.enqueue(cl.clEnqueueBarrierWithWaitList, [], options);
  }

  private enqueue(call: Enqueue, args: Argument[], options?: CommandOptions): Event {
    call(this.id, ...args, ...waitList(options), eventOut);
    return new Event(eventOut[0]!);
  }

  /** For a command whose last argument is host memory, which must outlive it. */
  private enqueueWith(data: HostData, call: Enqueue, args: Argument[], options: Blocking): Event {
    const event = this.enqueue(call, [...args, pointerTo(data)], options);
    if (!options.blocking) lendUntil(event.id, ownerOf(data));
    return event;
  }

  private transfer(call: Enqueue, buffer: Buffer, data: HostData, options: Blocking & Range = {}) {
    const args = [buffer.id, blocks(options), options.offset ?? 0, data.byteLength];
    return this.enqueueWith(data, call, args, options);
  }

  private transferSvm(
    direction: 'read' | 'write',
    buffer: SvmBuffer,
    data: HostData,
    options: Blocking & Range = {},
  ) {
    const [svm, host] = [buffer.addressOf(options.offset ?? 0, data.byteLength), pointerTo(data)];
    const ends = direction === 'write' ? [svm, host] : [host, svm];
    const args = [blocks(options), ...ends, data.byteLength];
    const event = this.enqueue(cl.clEnqueueSVMMemcpy, args, options);
    if (!options.blocking) lendUntil(event.id, ownerOf(data));
    return event;
  }

  private transferRect(call: Enqueue, target: Buffer, data: HostData, options: RectTransfer) {
    const { region, buffer = {}, host = {} } = options;
    requireBytes(data, rectEnd(region, host), 'The rectangle');
    const box = [origin3(buffer.origin), origin3(host.origin), region3(region)];
    const args = [objectId(target), blocks(options), ...box, ...pitches(buffer), ...pitches(host)];
    return this.enqueueWith(data, call, args, options);
  }

  private transferImage(call: Enqueue, image: Image, data: HostData, options: ImageTransfer = {}) {
    requireBytes(data, hostBytes(image, options), 'The region');
    const args = [image.id, blocks(options), ...boxOf(image, options), ...pitches(options)];
    return this.enqueueWith(data, call, args, options);
  }
}

function blocks({ blocking }: Blocking): number {
  if (blocking) assertMayBlock();
  return blocking ? 1 : 0;
}

const NO_EVENTS = [0, null] as const;

function waitList(options?: CommandOptions) {
  return options?.after?.length
    ? ([options.after.length, addresses(options.after)] as const)
    : NO_EVENTS;
}

const regionOf = ({ extent }: Image, { origin = [], region }: ImageRegion) =>
  region ?? extent.map((size, axis) => size - (origin[axis] ?? 0));

const boxOf = (image: Image, box: ImageRegion) =>
  [origin3(box.origin), region3(regionOf(image, box))] as const;

/** The bytes that a region of an image spans in host memory. */
function hostBytes(image: Image, transfer: ImageTransfer): number {
  const [width = 1, ...rest] = regionOf(image, transfer);
  const { rowPitch, slicePitch } = transfer;
  // The second coordinate of a 1D array counts slices.
  const layered = image.description.type === 'image1d_array';
  const layout = { rowPitch: (layered && slicePitch) || rowPitch, slicePitch };
  return rectEnd([width * image.elementSize, ...rest], layout);
}
