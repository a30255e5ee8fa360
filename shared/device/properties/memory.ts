import { bool, count, flags, inUnit, oneOf, size, type PropertyGroup } from './codecs';

const cache = oneOf(['CL_NONE', 'CL_READ_ONLY_CACHE', 'CL_READ_WRITE_CACHE']);
const local = oneOf(['CL_NONE', 'CL_LOCAL', 'CL_GLOBAL']);
const svm = flags('CL_DEVICE_SVM_', [
  'COARSE_GRAIN_BUFFER',
  'FINE_GRAIN_BUFFER',
  'FINE_GRAIN_SYSTEM',
  'ATOMICS',
]);
const atomics = flags('CL_DEVICE_ATOMIC_', [
  'ORDER_RELAXED',
  'ORDER_ACQ_REL',
  'ORDER_SEQ_CST',
  'SCOPE_WORK_ITEM',
  'SCOPE_WORK_GROUP',
  'SCOPE_DEVICE',
  'SCOPE_ALL_DEVICES',
]);
const bits = inUnit('bits');
const pixels = inUnit('pixels');

export const MEMORY = {
  CL_DEVICE_GLOBAL_MEM_SIZE: [0x101f, size, 'Global memory'],
  CL_DEVICE_MAX_MEM_ALLOC_SIZE: [0x1010, size, 'Largest allocation'],
  CL_DEVICE_LOCAL_MEM_SIZE: [0x1023, size, 'Local memory'],
  CL_DEVICE_LOCAL_MEM_TYPE: [0x1022, local, 'Kind of local memory'],
  CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: [0x1020, size, 'Largest constant buffer'],
  CL_DEVICE_MAX_CONSTANT_ARGS: [0x1021, count, 'Constant arguments'],
  CL_DEVICE_GLOBAL_MEM_CACHE_SIZE: [0x101e, size, 'Global cache'],
  CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: [0x101c, cache, 'Kind of global cache'],
  CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE: [0x101d, size, 'Cache line'],
  CL_DEVICE_MEM_BASE_ADDR_ALIGN: [0x1019, bits, 'Sub-buffer alignment'],
  CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: [0x101a, size, 'Alignment for any type'],
  CL_DEVICE_ADDRESS_BITS: [0x100d, bits, 'Address width'],
  CL_DEVICE_ENDIAN_LITTLE: [0x1026, bool, 'Little-endian'],
  CL_DEVICE_ERROR_CORRECTION_SUPPORT: [0x1024, bool, 'Error correction'],
  CL_DEVICE_HOST_UNIFIED_MEMORY: [0x1035, bool, 'Shares memory with the host'],
  CL_DEVICE_SVM_CAPABILITIES: [0x1053, svm, 'Shared virtual memory'],
  CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE: [0x104d, size, 'Largest global variable'],
  CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE: [
    0x1054,
    size,
    'Preferred total of global variables',
  ],
} satisfies PropertyGroup;

export const ATOMICS = {
  CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: [0x1063, atomics, 'Atomic operations'],
  CL_DEVICE_ATOMIC_FENCE_CAPABILITIES: [0x1064, atomics, 'Fences'],
  CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT: [0x1058, size, 'Preferred SVM atomic alignment'],
  CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT: [0x1059, size, 'Preferred global atomic alignment'],
  CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT: [0x105a, size, 'Preferred local atomic alignment'],
} satisfies PropertyGroup;

export const IMAGES = {
  CL_DEVICE_IMAGE_SUPPORT: [0x1016, bool, 'Images'],
  CL_DEVICE_IMAGE2D_MAX_WIDTH: [0x1011, pixels, 'Largest 2D width'],
  CL_DEVICE_IMAGE2D_MAX_HEIGHT: [0x1012, pixels, 'Largest 2D height'],
  CL_DEVICE_IMAGE3D_MAX_WIDTH: [0x1013, pixels, 'Largest 3D width'],
  CL_DEVICE_IMAGE3D_MAX_HEIGHT: [0x1014, pixels, 'Largest 3D height'],
  CL_DEVICE_IMAGE3D_MAX_DEPTH: [0x1015, pixels, 'Largest 3D depth'],
  CL_DEVICE_IMAGE_MAX_BUFFER_SIZE: [0x1040, pixels, 'Largest 1D image of a buffer'],
  CL_DEVICE_IMAGE_MAX_ARRAY_SIZE: [0x1041, count, 'Images in an array'],
  CL_DEVICE_IMAGE_PITCH_ALIGNMENT: [0x104a, pixels, 'Row pitch alignment'],
  CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT: [0x104b, pixels, 'Base address alignment'],
  CL_DEVICE_MAX_SAMPLERS: [0x1018, count, 'Samplers in a kernel'],
  CL_DEVICE_MAX_READ_IMAGE_ARGS: [0x100e, count, 'Read-only image arguments'],
  CL_DEVICE_MAX_WRITE_IMAGE_ARGS: [0x100f, count, 'Write-only image arguments'],
  CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS: [0x104c, count, 'Read-write image arguments'],
} satisfies PropertyGroup;

export const PIPES = {
  CL_DEVICE_PIPE_SUPPORT: [0x1071, bool, 'Pipes'],
  CL_DEVICE_MAX_PIPE_ARGS: [0x1055, count, 'Pipe arguments'],
  CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS: [0x1056, count, 'Active reservations'],
  CL_DEVICE_PIPE_MAX_PACKET_SIZE: [0x1057, size, 'Largest packet'],
} satisfies PropertyGroup;
