/** The native kernels that have yet to run. */
export const waiting = new Set<object>();

/** The driver calls from its own thread, and that call waits for JavaScript's event loop. */
export function assertMayBlock(): void {
  if (!waiting.size) return;
  throw new Error(
    'A blocking wait would deadlock with a native kernel that has yet to run. Use waitAsync or finishAsync.',
  );
}
