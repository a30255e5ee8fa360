import type { ImageFormat, ImageType, ImageSpec } from '../image-format';
import { violation } from '../opencl/violation';
import type { ClType, ScalarName } from './model';

/** The suffix of `read_imagef`, `write_imageui` and their like. */
export type ImageSuffix = 'f' | 'h' | 'i' | 'ui';

type Order = ImageFormat['order'];
type Channel = ImageFormat['type'];
export type ImageAxis = 'width' | 'height' | 'depth' | 'layers';

/** What the axes of each kind's shape mean, outermost first. */
export const IMAGE_AXES: Readonly<Record<ImageType, readonly ImageAxis[]>> = {
  image1d: ['width'],
  image2d: ['height', 'width'],
  image3d: ['depth', 'height', 'width'],
  image1d_buffer: ['width'],
  image1d_array: ['layers', 'width'],
  image2d_array: ['layers', 'height', 'width'],
};

/** The orders by their number of channels. The first of each is the default. */
const ORDERS: Readonly<Record<number, readonly Order[]>> = {
  1: ['R', 'A', 'INTENSITY', 'LUMINANCE', 'DEPTH'],
  2: ['RG', 'RA'],
  4: ['RGBA', 'BGRA', 'ARGB', 'ABGR', 'sRGBA', 'sBGRA'],
};

/** The channel types by the host's scalar. The first of each is the default. */
const CHANNELS: Readonly<Partial<Record<ScalarName, readonly Channel[]>>> = {
  uchar: ['UNORM_INT8', 'UNSIGNED_INT8'],
  char: ['SNORM_INT8', 'SIGNED_INT8'],
  ushort: ['UNORM_INT16', 'UNSIGNED_INT16'],
  short: ['SNORM_INT16', 'SIGNED_INT16'],
  uint: ['UNSIGNED_INT32'],
  int: ['SIGNED_INT32'],
  half: ['HALF_FLOAT'],
  float: ['FLOAT'],
};

/** Channel types that pack a whole pixel into one integer. */
const PACKED: Readonly<Partial<Record<Channel, { scalar: ScalarName; order: Order }>>> = {
  UNORM_SHORT_565: { scalar: 'ushort', order: 'RGB' },
  UNORM_SHORT_555: { scalar: 'ushort', order: 'RGB' },
  UNORM_INT_101010: { scalar: 'uint', order: 'RGB' },
  UNORM_INT_101010_2: { scalar: 'uint', order: 'RGBA' },
  UNORM_INT24: { scalar: 'uint', order: 'DEPTH_STENCIL' },
};

/** The built-in type that holds one pixel on the host, such as `uchar4`. */
export function pixelTypeOf({ order, type }: ImageFormat): string | undefined {
  const scalar = Object.entries(CHANNELS).find(([, types]) => types.includes(type))?.[0];
  const count = Object.entries(ORDERS).find(([, orders]) => orders.includes(order))?.[0];
  return PACKED[type]?.scalar ?? (scalar && count && scalar + (count === '1' ? '' : count));
}

/** The suffix of the `read_image` and `write_image` functions that suit a channel type. */
export function accessSuffixOf(channel: Channel): 'f' | 'i' | 'ui' {
  if (channel.startsWith('UNSIGNED')) return 'ui';
  return channel.startsWith('SIGNED') ? 'i' : 'f';
}

/** Whether the `read_image` and `write_image` functions with this suffix are defined on it. */
export const suitsChannel = (suffix: ImageSuffix, channel: Channel): boolean =>
  accessSuffixOf(channel) === (suffix === 'h' ? 'f' : suffix);

/** A channel type that suits the suffix, and has the same pixels on the host as `like`. */
export const channelFor = (suffix: ImageSuffix, like: Channel): Channel | undefined =>
  Object.values(CHANNELS)
    .find((channels) => channels.includes(like))
    ?.find((channel) => suitsChannel(suffix, channel));

/** The kind that a parameter of type `image2d_t` or `image2d_array_depth_t` takes. */
export function imageKindOf(typeName: string): ImageType | undefined {
  const name = /\b(image\w+?)(?:_depth)?_t$/.exec(typeName)?.[1];
  return (Object.keys(IMAGE_AXES) as ImageType[]).find((kind) => kind === name);
}

function formatOf(spec: ImageSpec, type: ClType): ImageFormat {
  const refuse = (message: string) => violation('CL_INVALID_IMAGE_FORMAT_DESCRIPTOR', message);
  const width = type.kind === 'vector' ? type.width : 1;
  const [orders, channels] = [ORDERS[width], 'scalar' in type && CHANNELS[type.scalar]];
  if (!('scalar' in type) || !orders || !channels) {
    return refuse(
      `A pixel can't be ${type.name}. It has 1, 2 or 4 channels of ` +
        `${Object.keys(CHANNELS).join(', ')}, such as uchar4.`,
    );
  }
  const channel = spec.channel ?? channels[0]!;
  const format = { order: spec.order ?? PACKED[channel]?.order ?? orders[0]!, type: channel };
  const pixel = pixelTypeOf(format);
  if (pixel === type.scalar + (width > 1 ? width : '')) return format;
  return refuse(
    pixel
      ? `A pixel of ${format.order} ${channel} is a ${pixel}, but the type is ${type.name}.`
      : `The order ${format.order} does not go with the channel type ${channel}.`,
  );
}

export interface ImageLayout extends Partial<Readonly<Record<ImageAxis, number>>> {
  readonly type: ImageType;
  readonly format: ImageFormat;
  readonly width: number;
}

/** What a job's image is to OpenCL, with the defaults filled in. */
export function describeImage(
  spec: ImageSpec,
  pixel: ClType,
  shape: readonly number[],
): ImageLayout {
  const type = spec.kind ?? (`image${Math.min(shape.length, 3)}d` as ImageType);
  const axes = IMAGE_AXES[type];
  if (axes.length !== shape.length) {
    violation(
      'CL_INVALID_IMAGE_DESCRIPTOR',
      `The shape of an ${type} is [${axes.join(', ')}], but this one is [${shape.join(', ')}].`,
    );
  }
  const sizes = Object.fromEntries(axes.map((axis, i) => [axis, shape[i]]));
  return { ...sizes, type, format: formatOf(spec, pixel), width: shape.at(-1)! };
}
