import { FLOATING_POINT, VECTORS } from './arithmetic';
import type { Property, PropertyGroup, PropertyValue } from './codecs';
import { COMPUTE, PARTITIONS, QUEUES } from './execution';
import { COMPILER, EXTENSIONS, IDENTITY, PLATFORM } from './identity';
import { ATOMICS, IMAGES, MEMORY, PIPES } from './memory';
import { VENDOR } from './vendors';

const DEVICE_GROUPS = {
  Device: IDENTITY,
  Compute: COMPUTE,
  Memory: MEMORY,
  'Vendor attributes': VENDOR,
  'Floating point': FLOATING_POINT,
  'Vector widths': VECTORS,
  Images: IMAGES,
  Compiler: COMPILER,
  Atomics: ATOMICS,
  Queues: QUEUES,
  Pipes: PIPES,
  Partitions: PARTITIONS,
  Extensions: EXTENSIONS,
};

/** By title, in the order in which they are shown. */
export const PROPERTY_GROUPS: Readonly<Record<string, PropertyGroup>> = {
  ...DEVICE_GROUPS,
  Platform: PLATFORM,
};

export const PLATFORM_PROPERTIES: PropertyGroup = PLATFORM;
export const DEVICE_PROPERTIES: PropertyGroup = Object.assign({}, ...Object.values(DEVICE_GROUPS));

type NameIn<Group> = Group extends unknown ? keyof Group : never;
type ValueIn<Group, Name extends PropertyKey> =
  Group extends Record<Name, Property> ? ReturnType<Group[Name][1]['decode']> : never;
type InfoOf<Group> = { readonly [Name in NameIn<Group>]: ValueIn<Group, Name> };

/** The type of each parameter, by its C name. */
export type PlatformInfo = InfoOf<typeof PLATFORM>;
export type DeviceInfo = InfoOf<(typeof DEVICE_GROUPS)[keyof typeof DEVICE_GROUPS]>;

/** Decoded values by C name. One that the driver does not answer is absent. */
export type PropertyValues = Readonly<Record<string, PropertyValue | undefined>>;
