export { analyseProgram, frontEndRequest } from './analyse';
export { annotator } from './annotate';
export { BUILD_TIMEOUT_SECONDS, type BuildContext } from './build';
export { findDevice, listDevices } from './devices';
export { Engine, type DriverPlace, type EngineOptions } from './engine';
export { inferLaunch } from './infer';
export { loadJob, sizedFor, type LoadedJob } from './load';
export { activityIn, ANY_KERNEL, withPhaseHints } from './phases';
export {
  buildAndLint,
  buildJob,
  loadForDevice,
  openDevice,
  prepareJob,
  type PreparedJob,
} from './prepare';
export { locateDataFiles } from './request';
export { resourcesOf } from './resources';
export { Task } from './task';
