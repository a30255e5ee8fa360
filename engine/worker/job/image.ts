import { CL } from '../../../native-bridge';
import type { DeviceInfo } from '../../../shared/device/properties';
import { formatCount } from '../../../shared/format';
import type { ImageFormat, ImageType } from '../../../shared/image-format';
import { violation } from '../../../shared/opencl/violation';
import {
  IMAGE_AXES,
  type ImageAxis,
  type ImageLayout,
  pixelTypeOf,
} from '../../../shared/types/image';
import type { Runtime } from '../runtime';

/** The `cl_device_info` that limits each axis. */
const LIMITS: Record<ImageType, Partial<Record<ImageAxis, keyof DeviceInfo>>> = {
  image1d: { width: 'CL_DEVICE_IMAGE2D_MAX_WIDTH' },
  image2d: { width: 'CL_DEVICE_IMAGE2D_MAX_WIDTH', height: 'CL_DEVICE_IMAGE2D_MAX_HEIGHT' },
  image3d: {
    width: 'CL_DEVICE_IMAGE3D_MAX_WIDTH',
    height: 'CL_DEVICE_IMAGE3D_MAX_HEIGHT',
    depth: 'CL_DEVICE_IMAGE3D_MAX_DEPTH',
  },
  image1d_buffer: { width: 'CL_DEVICE_IMAGE_MAX_BUFFER_SIZE' },
  image1d_array: { width: 'CL_DEVICE_IMAGE2D_MAX_WIDTH', layers: 'CL_DEVICE_IMAGE_MAX_ARRAY_SIZE' },
  image2d_array: {
    width: 'CL_DEVICE_IMAGE2D_MAX_WIDTH',
    height: 'CL_DEVICE_IMAGE2D_MAX_HEIGHT',
    layers: 'CL_DEVICE_IMAGE_MAX_ARRAY_SIZE',
  },
};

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
    const [size, most] = [image[axis]!, Number(device.getInfo(LIMITS[image.type][axis]!))];
    if (size <= most) return;
    violation(
      'CL_INVALID_IMAGE_SIZE',
      `Image ${name} has ${formatCount(size)} for its ${axis}, but ${device.name} allows at most ${formatCount(most)} in an ${image.type}.`,
      { path: ['buffers', name, 'shape', i] },
    );
  });
}
