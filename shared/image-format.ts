/** `cl_channel_order`, without the `CL_` prefix. */
export const CHANNEL_ORDERS = {
  R: 0x10b0,
  A: 0x10b1,
  RG: 0x10b2,
  RA: 0x10b3,
  RGB: 0x10b4,
  RGBA: 0x10b5,
  BGRA: 0x10b6,
  ARGB: 0x10b7,
  INTENSITY: 0x10b8,
  LUMINANCE: 0x10b9,
  Rx: 0x10ba,
  RGx: 0x10bb,
  RGBx: 0x10bc,
  DEPTH: 0x10bd,
  DEPTH_STENCIL: 0x10be,
  sRGB: 0x10bf,
  sRGBx: 0x10c0,
  sRGBA: 0x10c1,
  sBGRA: 0x10c2,
  ABGR: 0x10c3,
} as const;

/** `cl_channel_type`, without the `CL_` prefix. */
export const CHANNEL_TYPES = {
  SNORM_INT8: 0x10d0,
  SNORM_INT16: 0x10d1,
  UNORM_INT8: 0x10d2,
  UNORM_INT16: 0x10d3,
  UNORM_SHORT_565: 0x10d4,
  UNORM_SHORT_555: 0x10d5,
  UNORM_INT_101010: 0x10d6,
  SIGNED_INT8: 0x10d7,
  SIGNED_INT16: 0x10d8,
  SIGNED_INT32: 0x10d9,
  UNSIGNED_INT8: 0x10da,
  UNSIGNED_INT16: 0x10db,
  UNSIGNED_INT32: 0x10dc,
  HALF_FLOAT: 0x10dd,
  FLOAT: 0x10de,
  UNORM_INT24: 0x10df,
  UNORM_INT_101010_2: 0x10e0,
} as const;

/** `cl_mem_object_type`, under the name that OpenCL C gives the type, less its `_t`. */
export const IMAGE_TYPES = {
  image1d: 0x10f4,
  image1d_buffer: 0x10f6,
  image1d_array: 0x10f5,
  image2d: 0x10f1,
  image2d_array: 0x10f3,
  image3d: 0x10f2,
} as const;

export const ADDRESSING_MODES = {
  none: 0x1130,
  clamp_to_edge: 0x1131,
  clamp: 0x1132,
  repeat: 0x1133,
  mirrored_repeat: 0x1134,
} as const;

export const FILTER_MODES = { nearest: 0x1140, linear: 0x1141 } as const;

export type ImageType = keyof typeof IMAGE_TYPES;

export interface ImageFormat {
  readonly order: keyof typeof CHANNEL_ORDERS;
  readonly type: keyof typeof CHANNEL_TYPES;
}

/** An image as a job gives it. What is absent follows from the buffer's type and shape. */
export interface ImageSpec {
  kind?: keyof typeof IMAGE_TYPES;
  order?: keyof typeof CHANNEL_ORDERS;
  channel?: keyof typeof CHANNEL_TYPES;
}
