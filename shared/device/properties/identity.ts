import {
  bool,
  flags,
  hex,
  hexBytes,
  namedVersions,
  nanoseconds,
  pciAddress,
  semicolons,
  text,
  uuid,
  version,
  words,
  type PropertyGroup,
} from './codecs';

const types = flags('CL_DEVICE_TYPE_', ['DEFAULT', 'CPU', 'GPU', 'ACCELERATOR', 'CUSTOM']);

export const PLATFORM = {
  CL_PLATFORM_NAME: [0x0902, text, 'Platform name'],
  CL_PLATFORM_VENDOR: [0x0903, text, 'Platform vendor'],
  CL_PLATFORM_VERSION: [0x0901, text, 'Platform version'],
  CL_PLATFORM_NUMERIC_VERSION: [0x0906, version, 'Platform numeric version'],
  CL_PLATFORM_PROFILE: [0x0900, text, 'Platform profile'],
  CL_PLATFORM_HOST_TIMER_RESOLUTION: [0x0905, nanoseconds, 'Host timer resolution'],
  CL_PLATFORM_ICD_SUFFIX_KHR: [0x0920, text, 'Suffix of extension functions', 'cl_khr_icd'],
  CL_PLATFORM_EXTENSIONS: [0x0904, words, 'Platform extensions'],
  CL_PLATFORM_EXTENSIONS_WITH_VERSION: [0x0907, namedVersions, 'Platform extension versions'],
} satisfies PropertyGroup;

export const IDENTITY = {
  CL_DEVICE_NAME: [0x102b, text, 'Name'],
  CL_DEVICE_TYPE: [0x1000, types, 'Type'],
  CL_DEVICE_VENDOR: [0x102c, text, 'Vendor'],
  CL_DEVICE_VENDOR_ID: [0x1001, hex, 'Vendor ID'],
  CL_DEVICE_VERSION: [0x102f, text, 'OpenCL version'],
  CL_DEVICE_NUMERIC_VERSION: [0x105e, version, 'Numeric version'],
  CL_DRIVER_VERSION: [0x102d, text, 'Driver version'],
  CL_DEVICE_PROFILE: [0x102e, text, 'Profile'],
  CL_DEVICE_AVAILABLE: [0x1027, bool, 'Available'],
  CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: [0x1072, text, 'Conformance suite passed'],
  CL_DEVICE_UUID_KHR: [0x106a, uuid, 'Device UUID', 'cl_khr_device_uuid'],
  CL_DRIVER_UUID_KHR: [0x106b, uuid, 'Driver UUID', 'cl_khr_device_uuid'],
  CL_DEVICE_LUID_VALID_KHR: [0x106c, bool, 'Has a LUID', 'cl_khr_device_uuid'],
  CL_DEVICE_LUID_KHR: [0x106d, hexBytes, 'LUID', 'cl_khr_device_uuid'],
  CL_DEVICE_NODE_MASK_KHR: [0x106e, hex, 'Node mask', 'cl_khr_device_uuid'],
  CL_DEVICE_PCI_BUS_INFO_KHR: [0x410f, pciAddress, 'PCI address', 'cl_khr_pci_bus_info'],
} satisfies PropertyGroup;

export const COMPILER = {
  CL_DEVICE_COMPILER_AVAILABLE: [0x1028, bool, 'Compiler available'],
  CL_DEVICE_LINKER_AVAILABLE: [0x103e, bool, 'Linker available'],
  CL_DEVICE_OPENCL_C_VERSION: [0x103d, text, 'OpenCL C version'],
  CL_DEVICE_OPENCL_C_ALL_VERSIONS: [0x1066, namedVersions, 'All OpenCL C versions'],
  CL_DEVICE_OPENCL_C_FEATURES: [0x106f, namedVersions, 'OpenCL C features'],
  CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT: [0x1069, bool, 'Generic address space'],
  CL_DEVICE_IL_VERSION: [0x105b, words, 'Intermediate languages'],
  CL_DEVICE_ILS_WITH_VERSION: [0x1061, namedVersions, 'Intermediate language versions'],
  CL_DEVICE_SPIR_VERSIONS: [0x40e0, words, 'SPIR versions', 'cl_khr_spir'],
  CL_DEVICE_BUILT_IN_KERNELS: [0x103f, semicolons, 'Built-in kernels'],
  CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION: [0x1062, namedVersions, 'Built-in kernel versions'],
} satisfies PropertyGroup;

export const EXTENSIONS = {
  CL_DEVICE_EXTENSIONS: [0x1030, words, 'Extensions'],
  CL_DEVICE_EXTENSIONS_WITH_VERSION: [0x1060, namedVersions, 'Extension versions'],
} satisfies PropertyGroup;
