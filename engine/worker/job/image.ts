import { CL } from '../../../native-bridge';
import type { DeviceInfo } from '../../../shared/device/properties';
import { evaluate, type Scope } from '../../../shared/expression/compile';
import { formatCount } from '../../../shared/format';
import type { ImageFormat, ImageType } from '../../../shared/image-format';
import { wholeSize } from '../../../shared/job/params';
import type { BufferSpec } from '../../../shared/job/schema';
import { violation } from '../../../shared/opencl/violation';
import { at, type JobPath } from '../../../shared/problem';
import {
  IMAGE_AXES,
  pixelTypeOf,
  type ImageAxis,
  type ImageLayout,
} from '../../../shared/types/image';
import type { Runtime } from '../runtime';

/** The `cl_device_info` that limits an axis. A 1D image is held to the width of a 2D one. */
function limitOf(type: ImageType, axis: ImageAxis): keyof DeviceInfo {
  if (axis === 'layers') return 'CL_DEVICE_IMAGE_MAX_ARRAY_SIZE';
  if (type === 'image1d_buffer') return 'CL_DEVICE_IMAGE_MAX_BUFFER_SIZE';
  const kind = type === 'image3d' ? 'IMAGE3D' : 'IMAGE2D';
  return `CL_DEVICE_${kind}_MAX_${axis.toUpperCase()}` as keyof DeviceInfo;
}

const nameOf = ({ order, type }: ImageFormat) => `${order} ${type}`;

/** The widest access that the device allows for the image's format, as `CL.MEM_...` bits. */
export function imageFlags({ context, device }: Runtime, { type, format }: ImageLayout): number {
  const listed = (flags: number) => context.getImageFormats(type, flags);
  const flags = [CL.MEM_READ_WRITE, CL.MEM_READ_ONLY].find((bits) =>
    listed(bits).some((known) => nameOf(known) === nameOf(format)),
  );
  if (flags) return flags;
  const all = listed(CL.MEM_READ_ONLY);
  const pixel = pixelTypeOf(format);
  const alike = all.filter((known) => pixelTypeOf(known) === pixel).map(nameOf);
  const pixels = [...new Set(all.flatMap((known) => pixelTypeOf(known) ?? []))];
  const help = alike.length
    ? `For ${pixel} it has ${alike.join(', ')}.`
    : `Its pixels can be: ${pixels.join(', ') || 'none'}.`;
  return violation(
    'CL_IMAGE_FORMAT_NOT_SUPPORTED',
    `${device.name} has no ${type} of ${nameOf(format)}. ${help}`,
  );
}

/** Refuses an image that the device can't hold. */
export function checkImage(runtime: Runtime, name: string, image: ImageLayout): void {
  const { device } = runtime;
  if (!device.images) {
    violation('CL_INVALID_OPERATION', `${name} is an image, but ${device.name} has no images.`);
  }
  imageFlags(runtime, image);
  IMAGE_AXES[image.type].forEach((axis, i) => {
    const [size, most] = [image[axis]!, Number(device.getInfo(limitOf(image.type, axis)))];
    if (size <= most) return;
    violation(
      'CL_INVALID_IMAGE_SIZE',
      `Image ${name} has ${formatCount(size)} for its ${axis}, but ${device.name} allows at most ${formatCount(most)} in an ${image.type}.`,
      { path: ['buffers', name, 'shape', i] },
    );
  });
}

/** In bytes. */
export interface Pitches {
  readonly rowPitch: number;
  /** 0 for an image with no slices or layers. */
  readonly slicePitch: number;
  /** From the first pixel to the end of the last row's padding. */
  readonly span: number;
}

/** Nothing if the job gives none. */
export function pitchesOf(
  spec: NonNullable<BufferSpec['image']>,
  { type, width, height = 1, depth, layers }: ImageLayout,
  pixelBytes: number,
  scope: Scope,
  path: JobPath,
): Pitches | undefined {
  if (spec.rowPitch === undefined && spec.slicePitch === undefined) return undefined;
  const slices = depth ?? layers;
  const refuse = (key: string, message: string) =>
    violation('CL_INVALID_IMAGE_DESCRIPTOR', message, { path: [...path, key] });
  const pitch = (key: 'rowPitch' | 'slicePitch', least: number, of: string) => {
    const value = at([...path, key], () =>
      wholeSize(evaluate(spec[key] ?? least, scope), `"${key}"`),
    );
    const message = `"${key}" is ${formatCount(value)} pixels, but ${of} has ${formatCount(least)}.`;
    return value < least ? refuse(key, message) : value;
  };
  if (IMAGE_AXES[type].length === 1 && spec.rowPitch !== undefined)
    refuse('rowPitch', `An ${type} has one row, so it takes no "rowPitch".`);
  if (!slices && spec.slicePitch !== undefined)
    refuse('slicePitch', `An ${type} has no slices or layers, so it takes no "slicePitch".`);
  const row = pitch('rowPitch', width, 'a row');
  const slice = pitch('slicePitch', row * height, 'a slice');
  if (slice % row)
    refuse(
      'slicePitch',
      `"slicePitch" is ${slice}, which is not a whole number of rows of ${row}.`,
    );
  return {
    rowPitch: row * pixelBytes,
    slicePitch: slices ? slice * pixelBytes : 0,
    span: slice * (slices ?? 1) * pixelBytes,
  };
}
