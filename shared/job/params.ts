import { evaluate, interpolate, type Scope, scopeOf } from '../expression/compile';
import { formatCount } from '../format';
import { LIMITS } from '../limits';
import { at, fail, ProblemError } from '../problem';
import { listOf, quote } from '../text/quote';
import { didYouMean } from '../text/suggest';
import type { Job, Numeric } from './schema';

function checkSet(name: string, known: readonly string[]): void {
  if (known.includes(name)) return;
  const others = known.length ? ` It has ${listOf(known, 'and')}.` : ' It has no params.';
  fail('input', `The job has no param ${quote(name)} to set.${didYouMean(name, known) || others}`);
}

function evaluateSet(name: string, numeric: Numeric, scope: Scope): number {
  try {
    return evaluate(numeric, scope);
  } catch (error) {
    if (!(error instanceof ProblemError) || error.problems[0]?.path) throw error;
    return fail('input', `Cannot set ${name}. ${error.message}`);
  }
}

/** A scope in which each param is worked out when first used, so that their order is free. */
export function paramScope(
  job: Pick<Job, 'params'>,
  set: Record<string, Numeric> = {},
  outer?: Scope,
): Scope {
  const params = job.params ?? {};
  const values = new Map<string, number>();
  const chain: string[] = [];
  // The others stand for calls of `size`.
  const named = Object.keys(params).filter((name) => !name.includes('('));
  for (const name of Object.keys(set)) checkSet(name, named);

  function resolve(name: string): number {
    const path = ['params', name];
    if (chain.includes(name)) {
      const cycle = [...chain.slice(chain.indexOf(name)), name].join(' → ');
      fail('input', `Param ${name} depends on itself: ${cycle}.`, { path });
    }
    if (chain.length >= LIMITS.paramChain) {
      fail('input', `Params depend on each other more than ${LIMITS.paramChain} deep.`, { path });
    }
    chain.push(name);
    try {
      if (Object.hasOwn(set, name)) return evaluateSet(name, set[name]!, scope);
      return at(path, () => evaluate(params[name]!, scope));
    } finally {
      chain.pop();
    }
  }

  const scope: Scope = {
    names: () => named,
    value(name) {
      if (Object.hasOwn(params, name) && !values.has(name)) values.set(name, resolve(name));
      return values.get(name) ?? outer?.value(name);
    },
  };
  return scope;
}

/** The value of every param, with `set` in place of the job's own. */
export function resolveParams(job: Job, set?: Record<string, Numeric>): Record<string, number> {
  const scope = paramScope(job, set);
  return Object.fromEntries(
    Object.keys(job.params ?? {}).map((name) => [name, scope.value(name) as number]),
  );
}

/** Checks a size. `what` begins the message: `Global size`, `The length of buffer x`. */
export function wholeSize(value: number, what: string, min = 1): number {
  const subject = what.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  if (!Number.isInteger(value)) {
    const cure = Number.isFinite(value) ? ' To divide and round up, write ceilDiv(a, b).' : '';
    fail('input', `${subject} is ${value}, which is not a whole number.${cure}`);
  }
  if (value < min) fail('input', `${subject} is ${value}, but must be at least ${min}.`);
  if (!Number.isSafeInteger(value)) {
    const most = formatCount(Number.MAX_SAFE_INTEGER);
    fail('input', `${subject} is ${value}, but can be at most ${most}.`);
  }
  // Adding zero turns -0 into 0.
  return value + 0;
}

/** The text of each macro. `true` and `false` become 1 and 0, which `#if` understands. */
export function resolveDefines(
  job: Pick<Job, 'defines'>,
  params: Record<string, number>,
): Record<string, string> {
  const scope = scopeOf(params);
  return Object.fromEntries(
    Object.entries(job.defines ?? {}).map(([name, value]) => [
      name,
      typeof value === 'string'
        ? at(['defines', name], () => interpolate(value, scope))
        : String(Number(value)),
    ]),
  );
}
