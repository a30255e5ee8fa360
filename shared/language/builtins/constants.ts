import { type Need, NEEDS } from '../needs';
import { table } from './table';

const GENERAL = `
{true,false} | A 'bool'.
NULL | A pointer to nothing.
CLK_LOCAL_MEM_FENCE | Orders accesses to local memory.
CLK_GLOBAL_MEM_FENCE | Orders accesses to global memory, as seen within the work-group.
MAXFLOAT | The largest finite 'float'.
{INFINITY,HUGE_VALF} | Positive infinity, as a 'float'.
NAN | A quiet NaN, as a 'float'.
FP_ILOGB0 | What 'ilogb' gives for 0.
FP_ILOGBNAN | What 'ilogb' gives for NaN.
FP_FAST_FMAF | Defined where 'fma' on 'float' is no slower than a multiply and an add.
CHAR_BIT | 8, the bits in a 'char'.
{CHAR,SCHAR,UCHAR,SHRT,USHRT,INT,UINT,LONG,ULONG}_MAX | The largest value of its integer type.
{CHAR,SCHAR,SHRT,INT,LONG}_MIN | The most negative value of its integer type.
__OPENCL_VERSION__ | The device's OpenCL version: 120 for 1.2.
__OPENCL_C_VERSION__ | The version of the language being compiled, which '-cl-std' sets.
CL_VERSION_{1_0,1_1,1_2,2_0,3_0} | To compare with '__OPENCL_C_VERSION__'.
__ENDIAN_LITTLE__ | Defined on a little-endian device.
__IMAGE_SUPPORT__ | Defined on a device that has images.
__EMBEDDED_PROFILE__ | Defined on a device of the embedded profile.
__FAST_RELAXED_MATH__ | Defined under '-cl-fast-relaxed-math'.
kernel_exec(size, type) | Short for '__kernel' with 'work_group_size_hint' and 'vec_type_hint'.
{__FILE__,__LINE__,__func__} | Where in the source this stands.
`;

const NUMBERS = {
  E: 'e',
  LOG2E: 'log2(e)',
  LOG10E: 'log10(e)',
  LN2: 'log(2)',
  LN10: 'log(10)',
  PI: 'π',
  PI_2: 'π / 2',
  PI_4: 'π / 4',
  '1_PI': '1 / π',
  '2_PI': '2 / π',
  '2_SQRTPI': '2 / sqrt(π)',
  SQRT2: 'sqrt(2)',
  SQRT1_2: '1 / sqrt(2)',
};

const precision = (type: string, prefix: string, suffix: string) => `
${Object.entries(NUMBERS)
  .map(([name, value]) => `M_${name}${suffix} | ${value}, as a '${type}'.`)
  .join('\n')}
${prefix}_MAX | The largest finite '${type}'.
${prefix}_MIN | The smallest positive normal '${type}'. The most negative one is '-${prefix}_MAX'.
${prefix}_EPSILON | The gap between 1 and the next '${type}'.
${prefix}_DIG | How many decimal digits survive in a '${type}'.
${prefix}_MANT_DIG | The bits in the mantissa of a '${type}'.
${prefix}_RADIX | 2, the base of the exponent.
${prefix}_{MIN,MAX}_EXP | A limit of the binary exponent of a '${type}'.
${prefix}_{MIN,MAX}_10_EXP | A limit of the decimal exponent of a '${type}'.
`;

const IMAGES = `
CLK_NORMALIZED_COORDS_TRUE | Coordinates go from 0 to 1.
CLK_NORMALIZED_COORDS_FALSE | Coordinates count pixels.
CLK_ADDRESS_NONE | A promise never to read outside the image.
CLK_ADDRESS_CLAMP | Outside the image lies the border colour.
CLK_ADDRESS_CLAMP_TO_EDGE | Outside the image, the nearest edge pixel is read.
CLK_ADDRESS_REPEAT | The image tiles. Needs normalized coordinates.
CLK_ADDRESS_MIRRORED_REPEAT | The image tiles, flipped each time. Needs normalized coordinates.
CLK_FILTER_NEAREST | Reads the nearest pixel.
CLK_FILTER_LINEAR | Blends the pixels around the point. Their centres lie at 0.5.
CLK_{R,A,RG,RA,RGB,RGBA,BGRA,ARGB,ABGR,Rx,RGx,RGBx,sRGB,sRGBx,sRGBA,sBGRA,INTENSITY,LUMINANCE,DEPTH,DEPTH_STENCIL} |
  A channel order, from 'get_image_channel_order'.
CLK_{SNORM_INT8,SNORM_INT16,UNORM_INT8,UNORM_INT16,UNORM_INT24,UNORM_SHORT_565,UNORM_SHORT_555,UNORM_INT_101010,HALF_FLOAT,FLOAT} |
  A channel type that 'read_imagef' reads.
CLK_SIGNED_INT{8,16,32} | A channel type that 'read_imagei' reads.
CLK_UNSIGNED_INT{8,16,32} | A channel type that 'read_imageui' reads.
`;

const MODERN = `
CLK_IMAGE_MEM_FENCE | Orders accesses to read-write images.
memory_order_relaxed | Indivisible, but orders nothing else.
memory_order_acquire | Later accesses stay after it.
memory_order_release | Earlier accesses stay before it.
memory_order_acq_rel | Both acquire and release.
memory_order_seq_cst | Acquire and release, in one order that everyone sees.
memory_scope_{work_item,sub_group,work_group,device,all_devices,all_svm_devices} | How far an atomic
  operation or a fence reaches.
ATOMIC_FLAG_INIT | A clear 'atomic_flag'.
ATOMIC_VAR_INIT(value) | The first value of an atomic at program scope.
`;

const ENQUEUE = `
CLK_ENQUEUE_FLAGS_NO_WAIT | The child may start at once.
CLK_ENQUEUE_FLAGS_WAIT_KERNEL | The child starts once its parent has ended.
CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP | The child starts once this work-group has ended.
CLK_{SUCCESS,ENQUEUE_FAILURE,INVALID_QUEUE,INVALID_NDRANGE,INVALID_EVENT_WAIT_LIST,DEVICE_QUEUE_FULL,INVALID_ARG_SIZE,EVENT_ALLOCATION_FAILURE,OUT_OF_RESOURCES} |
  A result of 'enqueue_kernel'.
MAX_WORK_DIM | 3, the most dimensions of a launch.
CLK_NULL_{QUEUE,EVENT} | Stands for none.
CL_{COMPLETE,RUNNING,SUBMITTED,QUEUED} | The status of an event.
CLK_PROFILING_COMMAND_EXEC_TIME | Asks for how long a command ran.
`;

const GROUPS: [rows: string, need?: Need][] = [
  [GENERAL],
  [precision('float', 'FLT', '_F')],
  [precision('double', 'DBL', ''), NEEDS.fp64],
  [precision('half', 'HALF', '_H'), NEEDS.fp16],
  [`HUGE_VAL | Positive infinity, as a 'double'.`, NEEDS.fp64],
  [IMAGES, NEEDS.images],
  [MODERN, NEEDS.modern],
  [ENQUEUE, NEEDS.enqueue],
  ['CLK_NULL_RESERVE_ID | No reservation.', NEEDS.pipes],
];

export const CONSTANTS = GROUPS.flatMap(([rows, need]) => table('constant', rows, { need }));
