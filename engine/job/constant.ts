import { evaluate } from '../../shared/expression/compile';
import type { Scope } from '../../shared/expression/scope';

/** `undefined` for what changes from pass to pass, since only the params are in scope here. */
export function constantOf(given: unknown, params: Scope): number | undefined {
  if (typeof given !== 'string' && typeof given !== 'number') return undefined;
  try {
    return evaluate(given, params);
  } catch {
    return undefined;
  }
}

/** Notes whether anything compiled against the scope uses a loop's counter. */
export function watchCounters(scope: Scope): Scope & { varies: boolean } {
  return {
    varies: false,
    names: () => scope.names(),
    value(name) {
      const value = scope.value(name);
      this.varies ||= typeof value === 'function';
      return value;
    },
  };
}
