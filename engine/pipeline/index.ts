export { annotator } from './annotate';
export { BUILD_TIMEOUT_SECONDS, type BuildContext } from './build';
export { findDevice, listDevices } from './devices';
export { Engine, type DriverPlace, type EngineOptions } from './engine';
export { loadJob, type LoadedJob } from './load';
export { activityIn, ANY_KERNEL, withPhaseHints } from './phases';
export { buildJob, openDevice, prepareJob, type PreparedJob } from './prepare';
export { locateDataFiles } from './request';
export { Task } from './task';
