// Kept in the published types, so that they check whatever a project sets as its `lib`.
/// <reference lib="esnext.disposable" preserve="true" />
export { rankDevices } from '../shared/device/choice';
export * from './description';
export { parseFilter } from '../shared/device/filter';
export * from '../shared/device/model';
export * from '../shared/device/predicates';
export type { DeviceInfo, PlatformInfo } from '../shared/device/properties';
export type { ImageFormat, ImageType } from '../shared/image-format';
export {
  COMMAND_TYPES,
  type CommandType,
  commandTypeFromC,
  parseCommandType,
} from '../shared/opencl/command-types';
export { ErrorCode, getErrcodeName } from '../shared/opencl/error-codes';
export { type ErrorExplanation, explainError } from '../shared/opencl/explain';
export { CL } from './constants';
export * from './context';
export { describeDevice, type Device } from './device';
export * from './error';
export * from './event';
export * from './handle';
export { type HostData, HostMemory } from './host-memory';
export * from './kernel';
export { flushStandardStreams } from './libc';
export { Buffer, Image, type ImageDescription, Memory, Sampler, SvmBuffer } from './memory';
export type { NativeAction } from './native-kernel';
export * from './platform';
export * from './program';
export * from './queue';
export { type ImageRegion, NDRange, type RectSide } from './region';
