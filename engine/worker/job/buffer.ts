import {
  CL,
  HostMemory,
  type Buffer,
  type Image,
  type MemoryOptions,
  type Resources,
} from '../../../native-bridge';
import { evaluate } from '../../../shared/expression/compile';
import type { Scope } from '../../../shared/expression/scope';
import { formatBytes, formatShape } from '../../../shared/format';
import { wholeSize } from '../../../shared/job/params';
import type { BufferSpec, Job } from '../../../shared/job/schema';
import { violation } from '../../../shared/opencl/violation';
import { at, type JobPath } from '../../../shared/problem';
import { volumeOf } from '../../../shared/sizes';
import { describeImage, type ImageLayout } from '../../../shared/types/image';
import type { ClType } from '../../../shared/types/model';
import type { BuiltProgram } from '../programs';
import type { Runtime } from '../runtime';
import { checkImage, imageFlags } from './image';

/** Electron's allocator kills the process when a CPU driver asks it for 2 GiB. */
const OWN_STORAGE_BYTES = 2 ** 30;

/** A buffer as the job declares it. Its type and size are known before it has any memory. */
export interface DeclaredBuffer {
  readonly name: string;
  readonly path: JobPath;
  readonly spec: BufferSpec;
  readonly type: ClType;
  readonly shape: readonly number[];
  /** In elements. */
  readonly length: number;
  readonly byteLength: number;
  /** Present if it is an image. */
  readonly image?: ImageLayout;
}

function declareBuffer(
  name: string,
  spec: BufferSpec,
  { types, runtime }: BuiltProgram,
  scope: Scope,
): DeclaredBuffer {
  const { device } = runtime;
  const path = ['buffers', name];
  const type = at([...path, 'type'], () => types.get(spec.type));
  const shape = spec.shape.map((size, axis) =>
    at([...path, 'shape', axis], () =>
      wholeSize(evaluate(size, scope), `The size of buffer ${name}`),
    ),
  );
  const length = volumeOf(shape);
  const byteLength = length * type.size;
  if (byteLength > device.maxAllocation) {
    violation(
      'CL_INVALID_BUFFER_SIZE',
      `Buffer ${name} (${formatShape(shape)} of ${type.name}) needs ${formatBytes(byteLength)}, ` +
        `but ${device.name} allows at most ${formatBytes(device.maxAllocation)} in one buffer.`,
      { path: [...path, 'shape'] },
    );
  }
  const image = spec.image && at([...path, 'image'], () => describeImage(spec.image!, type, shape));
  if (image) at([...path, 'image'], () => checkImage(runtime, name, image));
  return { name, path, spec, type, shape, length, byteLength, image };
}

export function declareBuffers({ buffers = {} }: Job, built: BuiltProgram, scope: Scope) {
  built.types.learn(Object.values(buffers).map(({ type }) => type));
  return Object.entries(buffers).map(([name, spec]) => declareBuffer(name, spec, built, scope));
}

export const totalBytes = (buffers: readonly DeclaredBuffer[]): number =>
  buffers.reduce((sum, { byteLength }) => sum + byteLength, 0);

function memoryOptions(
  { device }: Runtime,
  byteLength: number,
  flags: number,
  resources: Resources,
): MemoryOptions {
  if (byteLength < OWN_STORAGE_BYTES || !device.types.includes('cpu')) return { flags };
  return {
    flags: flags | CL.MEM_USE_HOST_PTR,
    data: resources.own(HostMemory.allocate(byteLength)),
  };
}

export function createMemory(runtime: Runtime, byteLength: number, resources: Resources): Buffer {
  const options = memoryOptions(runtime, byteLength, CL.MEM_READ_WRITE, resources);
  return resources.own(runtime.context.createBuffer(byteLength, options));
}

/** The device's memory for a buffer or an image. */
export function allocateDeclared(
  runtime: Runtime,
  { image, byteLength }: DeclaredBuffer,
  resources: Resources,
): Buffer | Image {
  if (!image) return createMemory(runtime, byteLength, resources);
  const flags = imageFlags(runtime, image);
  if (image.type === 'image1d_buffer') {
    const buffer = createMemory(runtime, byteLength, resources);
    return resources.own(runtime.context.createImage({ ...image, buffer }, { flags }));
  }
  const options = memoryOptions(runtime, byteLength, flags, resources);
  return resources.own(runtime.context.createImage(image, options));
}

/** A name of the job's buffers. `swap` changes which device memory it stands for. */
export interface Slot extends DeclaredBuffer {
  /** Set once the buffers are allocated. */
  memory?: Buffer | Image;
  /** Whether some step could change what the name stands for. */
  output: boolean;
  /** Whether some step reads into its host copy. */
  received?: boolean;
  /** Whether some step writes its host copy to the same place on the device. */
  sent?: boolean;
}
