import type { PlatformDescription, Profile } from '../shared/device/model';
import { ErrorCode } from '../shared/opencl/error-codes';
import { type Address, cl } from './api';
import { CL } from './constants';
import { type Device, readDevice } from './device';
import { OpenCLError } from './error';
import { Info, listHandles } from './info';
import { parseVersion } from './version';

/** A platform: an immutable value that needs no release. */
export interface Platform extends PlatformDescription {
  readonly id: Address;
  /** `type` is a mask of `CL.DEVICE_TYPE_...` bits; all by default. */
  getDevices(type?: number, filter?: (device: Device) => boolean): Device[];
  getDevice(id: Address): Device | undefined;
  getInfoString(param: number): string;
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

function readPlatform(id: Address): Platform {
  const info = new Info((...args) => cl.clGetPlatformInfo(id, ...args));
  const name = info.string(CL.PLATFORM_NAME).trim();
  const deviceIds = (type: number) =>
    listOrNone(ErrorCode.CL_DEVICE_NOT_FOUND, (...args) => cl.clGetDeviceIDs(id, type, ...args));
  const getDevices: Platform['getDevices'] = (type = CL.DEVICE_TYPE_ALL, filter = () => true) =>
    deviceIds(type)
      .map((device) => readDevice(device, id, name))
      .filter((device) => filter(device));
  return Object.freeze({
    id,
    name,
    vendor: info.string(CL.PLATFORM_VENDOR).trim(),
    profile: info.string(CL.PLATFORM_PROFILE) as Profile,
    version: parseVersion(info.string(CL.PLATFORM_VERSION)),
    extensions: new Set(info.words(CL.PLATFORM_EXTENSIONS)),
    deviceCount: deviceIds(CL.DEVICE_TYPE_ALL).length,
    getDevices,
    getDevice: (wanted: Address) => getDevices().find((device) => device.id === wanted),
    getInfoString: (param: number) => info.string(param),
  });
}

export function getPlatforms(filter: (platform: Platform) => boolean = () => true): Platform[] {
  return listOrNone(ErrorCode.CL_PLATFORM_NOT_FOUND_KHR, (...args) => cl.clGetPlatformIDs(...args))
    .map(readPlatform)
    .filter((platform) => filter(platform));
}

export const getPlatform = (id: Address): Platform | undefined =>
  getPlatforms().find((platform) => platform.id === id);
