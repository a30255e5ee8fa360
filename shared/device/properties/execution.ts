import {
  bool,
  count,
  flags,
  inUnit,
  manyOf,
  nanoseconds,
  size,
  sizes,
  type PropertyGroup,
} from './codecs';

const queue = flags('CL_QUEUE_', ['OUT_OF_ORDER_EXEC_MODE_ENABLE', 'PROFILING_ENABLE']);
const enqueue = flags('CL_DEVICE_QUEUE_', ['SUPPORTED', 'REPLACEABLE_DEFAULT']);
const kernels = flags('CL_EXEC_', ['KERNEL', 'NATIVE_KERNEL']);
const partitions = manyOf({
  0x1086: 'CL_DEVICE_PARTITION_EQUALLY',
  0x1087: 'CL_DEVICE_PARTITION_BY_COUNTS',
  0x1088: 'CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN',
});
const domains = flags('CL_DEVICE_AFFINITY_DOMAIN_', [
  'NUMA',
  'L4_CACHE',
  'L3_CACHE',
  'L2_CACHE',
  'L1_CACHE',
  'NEXT_PARTITIONABLE',
]);

export const COMPUTE = {
  CL_DEVICE_MAX_COMPUTE_UNITS: [0x1002, count, 'Compute units'],
  CL_DEVICE_MAX_CLOCK_FREQUENCY: [0x100c, inUnit('MHz'), 'Highest clock frequency'],
  CL_DEVICE_MAX_WORK_GROUP_SIZE: [0x1004, count, 'Largest work-group'],
  CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: [0x1003, count, 'Dimensions'],
  CL_DEVICE_MAX_WORK_ITEM_SIZES: [0x1005, sizes, 'Largest local size by dimension'],
  CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: [0x1067, count, 'Preferred work-group multiple'],
  CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT: [0x1065, bool, 'Non-uniform work-groups'],
  CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT: [0x1068, bool, 'Work-group functions'],
  CL_DEVICE_MAX_NUM_SUB_GROUPS: [0x105c, count, 'Sub-groups in a work-group'],
  CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS: [
    0x105d,
    bool,
    'Sub-groups progress independently',
  ],
  CL_DEVICE_MAX_PARAMETER_SIZE: [0x1017, size, 'Room for kernel arguments'],
  CL_DEVICE_PRINTF_BUFFER_SIZE: [0x1049, size, 'printf buffer'],
  CL_DEVICE_EXECUTION_CAPABILITIES: [0x1029, kernels, 'Kinds of kernel'],
} satisfies PropertyGroup;

export const QUEUES = {
  CL_DEVICE_QUEUE_ON_HOST_PROPERTIES: [0x102a, queue, 'Host queue properties'],
  CL_DEVICE_PROFILING_TIMER_RESOLUTION: [0x1025, nanoseconds, 'Profiling timer resolution'],
  CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: [0x1048, bool, 'Prefers user sync for interop'],
  CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES: [0x1070, enqueue, 'Device-side enqueue'],
  CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES: [0x104e, queue, 'Device queue properties'],
  CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE: [0x104f, size, 'Preferred device queue size'],
  CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE: [0x1050, size, 'Largest device queue'],
  CL_DEVICE_MAX_ON_DEVICE_QUEUES: [0x1051, count, 'Device queues'],
  CL_DEVICE_MAX_ON_DEVICE_EVENTS: [0x1052, count, 'Device events'],
} satisfies PropertyGroup;

export const PARTITIONS = {
  CL_DEVICE_PARTITION_MAX_SUB_DEVICES: [0x1043, count, 'Sub-devices'],
  CL_DEVICE_PARTITION_PROPERTIES: [0x1044, partitions, 'Ways to partition'],
  CL_DEVICE_PARTITION_AFFINITY_DOMAIN: [0x1045, domains, 'Affinity domains'],
} satisfies PropertyGroup;
