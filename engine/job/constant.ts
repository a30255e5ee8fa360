import { evaluate } from '../../shared/expression/compile';
import type { Scope } from '../../shared/expression/scope';
import type { Job } from '../../shared/job/schema';

/** `undefined` for what changes from pass to pass, since only the params are in scope here. */
export function constantOf(given: unknown, params: Scope): number | undefined {
  if (typeof given !== 'string' && typeof given !== 'number') return undefined;
  try {
    return evaluate(given, params);
  } catch {
    return undefined;
  }
}

/** Notes whether anything compiled against the scope uses a loop's counter, or reads a buffer. */
export function watchCounters(scope: Scope): Scope & { varies: boolean } {
  const watched: Scope & { varies: boolean } = {
    varies: false,
    names: () => scope.names(),
    value(name) {
      const value = scope.value(name);
      watched.varies ||= typeof value === 'function';
      return value;
    },
    element(buffer, lane) {
      watched.varies = true;
      return scope.element?.(buffer, lane);
    },
  };
  return watched;
}

/** For a look at steps before they run: every element of every buffer is taken to be 1. */
export const withUnknownElements = (scope: Scope, job: Pick<Job, 'buffers'>): Scope => ({
  value: (name) => scope.value(name),
  names: () => scope.names(),
  element: (name) => (job.buffers && Object.hasOwn(job.buffers, name) ? () => 1 : undefined),
});
