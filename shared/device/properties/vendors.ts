import { bool, count, text, sizeList, type PropertyGroup } from './codecs';

const NV = 'cl_nv_device_attribute_query';
const AMD = 'cl_amd_device_attribute_query';

export const VENDOR = {
  CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV: [0x4000, count, 'Compute capability, major', NV],
  CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV: [0x4001, count, 'Compute capability, minor', NV],
  CL_DEVICE_REGISTERS_PER_BLOCK_NV: [0x4002, count, 'Registers for a work-group', NV],
  CL_DEVICE_WARP_SIZE_NV: [0x4003, count, 'Warp size', NV],
  CL_DEVICE_GPU_OVERLAP_NV: [0x4004, bool, 'Copies overlap kernels', NV],
  CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV: [0x4005, bool, 'Kernels have a time limit', NV],
  CL_DEVICE_INTEGRATED_MEMORY_NV: [0x4006, bool, 'Integrated memory', NV],
  CL_DEVICE_BOARD_NAME_AMD: [0x4038, text, 'Board', AMD],
  CL_DEVICE_WAVEFRONT_WIDTH_AMD: [0x4043, count, 'Wavefront width', AMD],
  CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD: [0x4040, count, 'SIMD units in a compute unit', AMD],
  CL_DEVICE_SIMD_WIDTH_AMD: [0x4041, count, 'SIMD width', AMD],
  CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD: [0x4044, count, 'Global memory channels', AMD],
  CL_DEVICE_LOCAL_MEM_BANKS_AMD: [0x4048, count, 'Local memory banks', AMD],
  CL_DEVICE_SUB_GROUP_SIZES_INTEL: [
    0x4108,
    sizeList,
    'Sub-group sizes',
    'cl_intel_required_subgroup_size',
  ],
} satisfies PropertyGroup;
