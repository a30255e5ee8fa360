import { evaluate, type Scope } from '../../shared/expression/compile';

/** `undefined` for what changes from pass to pass, since only the params are in scope here. */
export function constantOf(given: unknown, params: Scope): number | undefined {
  if (typeof given !== 'string' && typeof given !== 'number') return undefined;
  try {
    return evaluate(given, params);
  } catch {
    return undefined;
  }
}
