export { retrace } from './retrace';
export { run } from './run';
export { unwritten } from './unwritten';
