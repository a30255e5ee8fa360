import {
  CL,
  hasSvm,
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
import type { BufferSpec } from '../../../shared/job/schema';
import { violation } from '../../../shared/opencl/violation';
import { at, fail, type JobPath } from '../../../shared/problem';
import { volumeOf } from '../../../shared/sizes';
import { describeImage, type ImageLayout } from '../../../shared/types/image';
import type { ClType } from '../../../shared/types/model';
import type { Runtime } from '../runtime';
import { checkImage, imageFlags, pitchesOf, type Pitches } from './image';
import type { JobPrograms } from './programs';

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
  /** Of an image whose rows or slices lie apart, in bytes. */
  readonly pitches?: Pitches;
  /** Present if it lies in another buffer. */
  readonly view?: View;
  /** It is shared virtual memory, or lies in some. */
  readonly svm?: boolean;
}

export interface View {
  /** The other buffer's name. */
  readonly of: string;
  /** In bytes, with an image's padding. */
  readonly offset: number;
  readonly span: number;
}

export function declareBuffer(
  name: string,
  spec: BufferSpec,
  programs: JobPrograms,
  scope: Scope,
): DeclaredBuffer {
  const { runtime } = programs.main;
  const { device } = runtime;
  const path = ['buffers', name];
  const type = at([...path, 'type'], () => programs.type(spec.type));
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
  const pitches = image && pitchesOf(spec.image!, image, type.size, scope, [...path, 'image']);
  const { svm } = spec;
  if (svm && image) {
    fail('input', `${name} is an image, and an image can't be SVM.`, { path: [...path, 'svm'] });
  }
  if (svm && !hasSvm(device)) {
    const message = `${name} is shared virtual memory, but ${device.name} has none.`;
    const svmPath = [...path, 'svm'];
    const fixes = [{ title: `Make ${name} a plain buffer`, job: [{ path: svmPath }] }];
    violation('CL_INVALID_OPERATION', message, { path: svmPath, fixes });
  }
  return { name, path, spec, type, shape, length, byteLength, image, pitches, svm };
}

export const totalBytes = (buffers: readonly DeclaredBuffer[]): number =>
  buffers.reduce((sum, { byteLength, view }) => sum + (view ? 0 : byteLength), 0);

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

export function createMemory(
  runtime: Runtime,
  byteLength: number,
  resources: Resources,
  svm = false,
): Buffer {
  if (svm) return resources.own(runtime.context.createSvmBuffer(byteLength));
  const options = memoryOptions(runtime, byteLength, CL.MEM_READ_WRITE, resources);
  return resources.own(runtime.context.createBuffer(byteLength, options));
}

/** The device's memory for a buffer or an image. */
export function allocateDeclared(
  runtime: Runtime,
  { image, byteLength, pitches, svm }: DeclaredBuffer,
  resources: Resources,
): Buffer | Image {
  if (!image) return createMemory(runtime, byteLength, resources, svm);
  const flags = imageFlags(runtime, image);
  if (image.type === 'image1d_buffer') {
    const buffer = createMemory(runtime, byteLength, resources);
    return resources.own(runtime.context.createImage({ ...image, buffer }, { flags }));
  }
  if (pitches) {
    // OpenCL takes pitches only for memory that the host gives it.
    const data = resources.own(HostMemory.allocate(pitches.span));
    const options = { flags: flags | CL.MEM_USE_HOST_PTR, data };
    return resources.own(runtime.context.createImage({ ...image, ...pitches }, options));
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
  /** It is an output only because it shares the memory of one. */
  indirect?: boolean;
  /** And that has another type, so no tolerance for rounding fits this one. */
  recast?: boolean;
  /** Whether some step reads into its host copy. */
  received?: boolean;
  /** Whether some step writes its host copy to the same place on the device. */
  sent?: boolean;
}
