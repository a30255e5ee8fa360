/**
 * Bounds can take time that grows exponentially, on a thread that others share. So the work on
 * polynomials is counted, in terms, and not timed: the same kernel always gets the same answer.
 */

const exhausted = new Error('Out of effort');
let spent = 0;
let limit = Infinity;

export const effortSpent = (): number => spent;

export function spend(terms: number): void {
  if ((spent += terms) > limit) throw exhausted;
}

/** The result of `action`, or nothing if it takes more than `allowance`. An outer allowance still holds. */
export function withEffort<T>(allowance: number, action: () => T): T | undefined {
  const outer = limit;
  limit = Math.min(outer, spent + allowance);
  try {
    return action();
  } catch (error) {
    if (error !== exhausted || spent > outer) throw error;
    return undefined;
  } finally {
    limit = outer;
  }
}
