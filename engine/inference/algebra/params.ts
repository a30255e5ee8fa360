/** Arithmetic on polynomials of params that goes beyond sums and products. */
import { formula, isWhole, nextId, of, Polynomial, type Unknown } from './polynomial';

/** A param that stands for a function of others, such as `floor(N / 3)`. */
export interface Derived extends Unknown {
  readonly operands: readonly Polynomial[];
  readonly write: (...operands: string[]) => string;
}

const made = new WeakMap<Unknown, Map<string, Polynomial>>();

export const bracketed = (operand: Polynomial): string =>
  formula(operand).replace(/^.* .*$/, '($&)');

/** `write` gets the operands' formulas. Where they are plain numbers, so is the result. */
export function derived(
  value: number,
  operands: readonly Polynomial[],
  write: (...operands: string[]) => string,
): Polynomial {
  const [owner] = operands.flatMap((operand) => operand.unknowns);
  if (!owner) return of(value);
  const known = made.get(owner) ?? made.set(owner, new Map()).get(owner)!;
  const key = write(...operands.map((operand) => `[${operand.key}]`));
  const text = () => write(...operands.map(bracketed));
  const param: Derived = { id: nextId(), value, operands, write, text };
  return known.get(key) ?? known.set(key, of(param)).get(key)!;
}

/** The params that a polynomial is made of, through those that are derived. */
export const paramsOf = (polynomial: Polynomial): Unknown[] =>
  polynomial.unknowns.flatMap((param) => (param as Derived).operands?.flatMap(paramsOf) ?? param);

/** Rounds down. Sizes that divide evenly are taken to go on doing so: `(N - 1) / 4` is `N / 4 - 1`. */
export function floorOf(x: Polynomial): Polynomial {
  const whole = x.where((term) => Number.isInteger(new Polynomial([term]).value));
  const rest = x.minus(whole);
  const value = Math.floor(rest.value!);
  const grows = rest.terms.some(({ factors }) => factors.some(([, power]) => power > 0));
  return whole.plus(grows ? derived(value, [rest], (a) => `floor(${a})`) : value);
}

export const ceilOf = (x: Polynomial): Polynomial => floorOf(x.times(-1)).times(-1);

/** Rounds up, whatever the params become. */
export function wholeOf(x: Polynomial): Polynomial {
  if (x.terms.every(isWhole)) return x;
  return derived(Math.ceil(x.value!), [x], (a) =>
    a.includes(' ') && a[0] === '(' ? `ceil${a}` : `ceil(${a})`,
  );
}

export function quotientOf(x: Polynomial, divisor: Polynomial): Polynomial {
  const exact = x.over(divisor);
  if (exact) return floorOf(exact);
  return derived(
    Math.floor(x.value! / divisor.value!),
    [x, divisor],
    (a, b) => `floor(${a} / ${b})`,
  );
}

/** Whether `a >= b` for all params from 1 up, as far as their terms show. */
export function dominates(a: Polynomial, b: Polynomial): boolean {
  const difference = a.minus(b);
  if (difference.value! < 0) return false;
  // A size is at least what it is divided by, so a quotient is at least 1.
  const divided = difference.terms.some(({ factors }) => factors.some(([, power]) => power < 0));
  const shifted = difference.with((param) => of(param).plus(divided ? 0 : 1));
  return shifted.terms.every(({ coefficient, factors }) => coefficient > 0 || !factors.length);
}

/** The largest of some sizes. Where that depends on the params, it is their `max`. */
export function largest(sizes: readonly Polynomial[]): Polynomial {
  const kept: Polynomial[] = [];
  for (const size of [...sizes].sort((a, b) => b.value! - a.value!)) {
    // A number far below a size that follows the params would only clutter the formula.
    const minor = size.constant !== undefined && size.constant <= 16 && kept.length > 0;
    if (!minor && !kept.some((other) => dominates(other, size))) kept.push(size);
  }
  const needed = kept.filter((size) => !kept.some((k) => k !== size && dominates(k, size)));
  if (needed.length < 2) return needed[0] ?? kept[0]!;
  return derived(kept[0]!.value!, needed.slice(0, 4), (...all) => `max(${all.join(', ')})`);
}

/** A size without what is taken off it, where that is little: `N` for `N - 2`. */
export function roundedUp(size: Polynomial): Polynomial {
  const positive = size.where(({ coefficient }) => coefficient > 0);
  const growing = positive.where(({ factors }) => factors.length > 0);
  const rounded = dominates(growing, size) ? growing : positive;
  return rounded.value! <= 4 * size.value! ? rounded : size;
}
