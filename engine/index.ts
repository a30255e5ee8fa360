export { Engine, type EngineOptions } from './engine';
export { checkSaveTarget, describeData, saveResult } from './tasks/data';
export { assemblyOf } from './tasks/assembly';
export { inspectJob, programFiles } from './tasks/inspect';
export { askResult, readPage } from './tasks/results';
export { runJob } from './tasks/run';
