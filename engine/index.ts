export { Engine, type EngineOptions } from './engine';
export { benchJob } from './tasks/bench';
export { checkJob } from './tasks/check';
export { compareJob } from './tasks/compare';
export { checkSaveTarget, describeData, saveResult } from './tasks/data';
export { assemblyOf } from './tasks/assembly';
export { inspectJob, programFiles } from './tasks/inspect';
export { askResult, readPage } from './tasks/results';
export { runJob } from './tasks/run';
