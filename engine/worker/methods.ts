// What every task may ask of a worker. Its own methods are in `tasks/NAME/worker/methods.ts`.
export { listHere as devices } from './devices';
export { build } from './programs';
export { driverMacros } from './driver-macros';
