import type { DeviceDescription, DeviceKind } from '../shared/device/model';
import { DEVICE_PROPERTIES, type DeviceInfo } from '../shared/device/properties';
import { cl, type Address } from './api';
import { CL } from './constants';
import { parseProfile, parseVersion } from './description';
import { Info } from './info';
import { queryable, type Queryable } from './queryable';

/** A device: an immutable value that needs no release. */
export interface Device extends DeviceDescription, Queryable<DeviceInfo> {
  readonly id: Address;
  readonly platformId: Address;
}

export const KINDS: readonly [DeviceKind, number][] = [
  ['gpu', CL.DEVICE_TYPE_GPU],
  ['cpu', CL.DEVICE_TYPE_CPU],
  ['accelerator', CL.DEVICE_TYPE_ACCELERATOR],
  ['custom', CL.DEVICE_TYPE_CUSTOM],
];

const deviceInfo = (id: Address): Info => new Info((...args) => cl.clGetDeviceInfo(id, ...args));

export function describeDevice(id: Address, platform: string): DeviceDescription {
  const info = deviceInfo(id);
  const version = parseVersion(info.string(CL.DEVICE_VERSION));
  const extensions = info.words(CL.DEVICE_EXTENSIONS);
  const typeMask = info.number(CL.DEVICE_TYPE);
  const name = info.string(CL.DEVICE_NAME).trim();
  return {
    name,
    platform,
    vendor: info.string(CL.DEVICE_VENDOR).trim(),
    types: KINDS.filter(([, bit]) => typeMask & bit).map(([kind]) => kind),
    simulator: /oclgrind|simulator|emulation/i.test(name),
    profile: parseProfile(info.string(CL.DEVICE_PROFILE).trim()),
    version,
    languageVersion: parseVersion(info.string(CL.DEVICE_OPENCL_C_VERSION)),
    driverVersion: info.string(CL.DRIVER_VERSION).trim(),
    extensions,
    features: version.major >= 3 ? info.names(CL.DEVICE_OPENCL_C_FEATURES) : [],
    computeUnits: info.number(CL.DEVICE_MAX_COMPUTE_UNITS),
    clockMHz: info.number(CL.DEVICE_MAX_CLOCK_FREQUENCY),
    globalMemory: info.number(CL.DEVICE_GLOBAL_MEM_SIZE),
    localMemory: info.number(CL.DEVICE_LOCAL_MEM_SIZE),
    constantMemory: info.number(CL.DEVICE_MAX_CONSTANT_BUFFER_SIZE),
    maxAllocation: info.number(CL.DEVICE_MAX_MEM_ALLOC_SIZE),
    maxWorkGroupSize: info.number(CL.DEVICE_MAX_WORK_GROUP_SIZE),
    maxWorkItemSizes: info.sizes(CL.DEVICE_MAX_WORK_ITEM_SIZES),
    addressBits: info.number(CL.DEVICE_ADDRESS_BITS),
    baseAlignment: info.number(CL.DEVICE_MEM_BASE_ADDR_ALIGN) / 8,
    fp64: extensions.includes('cl_khr_fp64'),
    fp16: extensions.includes('cl_khr_fp16'),
    images: info.number(CL.DEVICE_IMAGE_SUPPORT) !== 0,
    outOfOrderQueues:
      (info.number(CL.DEVICE_QUEUE_PROPERTIES) & CL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) !== 0,
    // Required in OpenCL 2.x, optional from 3.0.
    nonUniformWorkGroups:
      version.major >= 3
        ? info.number(CL.DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT) !== 0
        : version.major === 2,
  };
}

export function readDevice(id: Address, platformId: Address, platform: string): Device {
  const description = describeDevice(id, platform);
  Object.values(description).forEach(Object.freeze);
  return Object.freeze({
    ...description,
    id,
    platformId,
    ...queryable<DeviceInfo>(deviceInfo(id), DEVICE_PROPERTIES, description.extensions),
  });
}
