import { chooseDevice } from '../shared/device/choice';
import { parseFilter } from '../shared/device/filter';
import type { DeviceKind, PlatformDescription } from '../shared/device/model';
import { PLATFORM_PROPERTIES, type PlatformInfo } from '../shared/device/properties';
import { ErrorCode } from '../shared/opencl/error-codes';
import { cl, type Address } from './api';
import { CL } from './constants';
import { describePlatform, parseProfile } from './description';
import { KINDS, readDevice, type Device } from './device';
import { OpenCLError } from './error';
import { Info, listHandles } from './info';
import { queryable, type Queryable } from './queryable';

/** A predicate, or text in the filter language. */
export type DeviceFilter = string | ((device: Device) => boolean);

/** A platform: an immutable value that needs no release. */
export interface Platform extends PlatformDescription, Queryable<PlatformInfo> {
  readonly id: Address;
  /** `type` is a mask of `CL.DEVICE_TYPE_...` bits, or the name of one; all by default. */
  getDevices(type?: number | bigint | DeviceKind, filter?: DeviceFilter): Device[];
  getDevice(id: Address): Device | undefined;
}

/** OpenCL reports an empty list as an error. */
function listOrNone(emptyCode: number, call: Parameters<typeof listHandles>[0]): Address[] {
  try {
    return listHandles(call);
  } catch (error) {
    if (error instanceof OpenCLError && error.code === emptyCode) return [];
    throw error;
  }
}

function maskOf(type: number | bigint | DeviceKind): number | bigint {
  if (typeof type !== 'string') return type;
  const found = KINDS.find(([kind]) => kind === type);
  if (found) return found[1];
  throw new RangeError(
    `"${type}" is not a device type: ${KINDS.map(([kind]) => kind).join(', ')}.`,
  );
}

function readPlatform(id: Address): Platform {
  const info = new Info((...args) => cl.clGetPlatformInfo(id, ...args));
  const deviceIds = (mask: number | bigint) =>
    listOrNone(ErrorCode.CL_DEVICE_NOT_FOUND, (...args) => cl.clGetDeviceIDs(id, mask, ...args));
  const description = describePlatform({
    name: info.string(CL.PLATFORM_NAME).trim(),
    vendor: info.string(CL.PLATFORM_VENDOR).trim(),
    profile: parseProfile(info.string(CL.PLATFORM_PROFILE).trim()),
    version: info.string(CL.PLATFORM_VERSION),
    extensions: info.words(CL.PLATFORM_EXTENSIONS),
    deviceCount: deviceIds(CL.DEVICE_TYPE_ALL).length,
  });
  const getDevices: Platform['getDevices'] = (type = CL.DEVICE_TYPE_ALL, filter = '') => {
    const accepts = typeof filter === 'string' ? parseFilter(filter) : filter;
    return deviceIds(maskOf(type))
      .map((device) => readDevice(device, id, description.name))
      .filter((device) => accepts(device));
  };
  return Object.freeze({
    id,
    ...description,
    getDevices,
    getDevice: (wanted: Address) => getDevices().find((device) => device.id === wanted),
    ...queryable<PlatformInfo>(info, PLATFORM_PROPERTIES, [...description.extensions]),
  });
}

export function getPlatforms(filter: (platform: Platform) => boolean = () => true): Platform[] {
  return listOrNone(ErrorCode.CL_PLATFORM_NOT_FOUND_KHR, (...args) => cl.clGetPlatformIDs(...args))
    .map(readPlatform)
    .filter((platform) => filter(platform));
}

export const getPlatform = (id: Address): Platform | undefined =>
  getPlatforms().find((platform) => platform.id === id);

/** The devices of every platform. */
export const getDevices = (filter?: DeviceFilter): Device[] =>
  getPlatforms().flatMap((platform) => platform.getDevices(CL.DEVICE_TYPE_ALL, filter));

/** The strongest device that the filter accepts. If none, the error says what rejected each. */
export const bestDevice = (filter?: string): Device => chooseDevice(getDevices(), filter);
