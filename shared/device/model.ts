import type { Problem } from '../problem';
import type { PropertyValues } from './properties';

export const PROFILES = Object.freeze(['FULL_PROFILE', 'EMBEDDED_PROFILE'] as const);
export type Profile = (typeof PROFILES)[number];
export type DeviceKind = 'gpu' | 'cpu' | 'accelerator' | 'custom';

export interface Version {
  /** As the driver gives it: `OpenCL 3.0 PoCL 3.1`. */
  readonly text: string;
  readonly major: number;
  readonly minor: number;
}

export interface PlatformDescription {
  readonly name: string;
  readonly vendor: string;
  readonly profile: Profile;
  readonly version: Version;
  readonly extensions: ReadonlySet<string>;
  readonly deviceCount: number;
}

/** What filters and launches need to know of a device. Plain data; sizes are in bytes. */
export interface DeviceDescription {
  readonly name: string;
  /** The name of its platform. */
  readonly platform: string;
  readonly vendor: string;
  readonly types: readonly DeviceKind[];
  /** Interprets kernels in software, whatever types it claims. */
  readonly simulator: boolean;
  readonly profile: Profile;
  readonly version: Version;
  readonly languageVersion: Version;
  readonly driverVersion: string;
  readonly extensions: readonly string[];
  /** The optional features of OpenCL C 3.0, such as `__opencl_c_images`. */
  readonly features: readonly string[];
  readonly computeUnits: number;
  readonly clockMHz: number;
  readonly globalMemory: number;
  readonly localMemory: number;
  readonly constantMemory: number;
  readonly maxAllocation: number;
  readonly maxWorkGroupSize: number;
  readonly maxWorkItemSizes: readonly number[];
  readonly addressBits: number;
  /** What the origin of a sub-buffer must be a multiple of. */
  readonly baseAlignment: number;
  readonly fp64: boolean;
  readonly fp16: boolean;
  readonly images: boolean;
  readonly outOfOrderQueues: boolean;
  readonly nonUniformWorkGroups: boolean;
}

/** A device as the engine lists it: with what it takes to find it again in another process. */
export interface ListedDevice extends DeviceDescription {
  /** Its identity. Stays the same across restarts, whatever order the drivers load in. */
  readonly key: string;
  /** Tells apart devices of one name on one platform; from 0. */
  readonly ordinal: number;
  /** The driver's library, where the system can load one driver alone. */
  readonly driver?: string;
  /** Absent for this machine. */
  readonly host?: string;
}

export interface ListedPlatform extends Omit<PlatformDescription, 'extensions'> {
  readonly extensions: readonly string[];
  readonly properties?: PropertyValues;
  readonly driver?: string;
  readonly host?: string;
}

export interface DeviceListing {
  readonly platforms: readonly ListedPlatform[];
  readonly devices: readonly ListedDevice[];
  /** All that each device reports, by its key. */
  readonly properties?: Readonly<Record<string, PropertyValues>>;
  /** A warning for each driver that failed; with no device, an error that says how to get one. */
  readonly problems: readonly Problem[];
}
