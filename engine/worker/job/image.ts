import { CL } from '../../../native-bridge';
import type { DeviceInfo } from '../../../shared/device/properties';
import { formatCount } from '../../../shared/format';
import type { ImageFormat, ImageType } from '../../../shared/image-format';
import { violation } from '../../../shared/opencl/violation';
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
