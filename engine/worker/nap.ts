const neverSet = new Int32Array(new SharedArrayBuffer(4));

/** Blocks the worker, and leaves the processor to the driver. */
export const nap = (ms: number): void => void Atomics.wait(neverSet, 0, 0, ms);
