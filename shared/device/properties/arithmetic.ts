import { count, flags, type PropertyGroup } from './codecs';

const config = flags('CL_FP_', [
  'DENORM',
  'INF_NAN',
  'ROUND_TO_NEAREST',
  'ROUND_TO_ZERO',
  'ROUND_TO_INF',
  'FMA',
  'SOFT_FLOAT',
  'CORRECTLY_ROUNDED_DIVIDE_SQRT',
]);

export const FLOATING_POINT = {
  CL_DEVICE_HALF_FP_CONFIG: [0x1033, config, 'Half precision (fp16)', 'cl_khr_fp16'],
  CL_DEVICE_SINGLE_FP_CONFIG: [0x101b, config, 'Single precision (fp32)'],
  CL_DEVICE_DOUBLE_FP_CONFIG: [0x1032, config, 'Double precision (fp64)'],
} satisfies PropertyGroup;

export const VECTORS = {
  CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR: [0x1006, count, 'Preferred char width'],
  CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT: [0x1007, count, 'Preferred short width'],
  CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT: [0x1008, count, 'Preferred int width'],
  CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG: [0x1009, count, 'Preferred long width'],
  CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF: [0x1034, count, 'Preferred half width'],
  CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT: [0x100a, count, 'Preferred float width'],
  CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE: [0x100b, count, 'Preferred double width'],
  CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR: [0x1036, count, 'Native char width'],
  CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT: [0x1037, count, 'Native short width'],
  CL_DEVICE_NATIVE_VECTOR_WIDTH_INT: [0x1038, count, 'Native int width'],
  CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG: [0x1039, count, 'Native long width'],
  CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF: [0x103c, count, 'Native half width'],
  CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: [0x103a, count, 'Native float width'],
  CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: [0x103b, count, 'Native double width'],
} satisfies PropertyGroup;
