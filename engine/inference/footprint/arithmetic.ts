/** C's arithmetic on polynomials. What is no polynomial becomes a new unknown, with bounds. */
import { FUNCTIONS } from '../../../shared/expression/functions';
import {
  between,
  holds,
  intervalOf,
  intervalProduct,
  lowerBound,
  upperBound,
  Varying,
  varyingIn,
  within,
  type Facts,
  type Interval,
  type Traits,
} from '../algebra/bounds';
import { derived, floorOf, quotientOf } from '../algebra/params';
import { isWhole, of, ONE, Polynomial, ZERO } from '../algebra/polynomial';
import { isReal, rangeOf, sizeOf } from '../walk/layout';
import type { Fork } from '../walk/model';

const MOST_TERMS = 32;
const MOST_REAL_TERMS = 4;
/** What `<` leaves between two real numbers. */
const HAIR = 1e-6;

/** A value, and what holds where it is computed. */
export type Candidate = readonly [Polynomial, Facts];

const fresh = (traits: Traits, define: (self: Polynomial) => Facts) =>
  of(new Varying(define, traits));

const ranged = (traits: Traits, range: () => Interval) =>
  fresh(traits, (self) => within(self, ...range()));

export function unknown(scalar: string, from: readonly Polynomial[] = []): Polynomial {
  const narrow = scalar && !isReal(scalar) && sizeOf(scalar) < 4;
  const [low, high] = narrow ? rangeOf(scalar) : [scalar.startsWith('u') ? 0 : -Infinity, Infinity];
  return between(low, high, { real: isReal(scalar), from });
}

/** The least (`sign` -1) or the most (1) that any of them can be. */
function extreme(candidates: readonly Candidate[], sign: number, real?: boolean) {
  const bounds = candidates.map(([x, facts]) =>
    (sign > 0 ? upperBound : lowerBound)(x, facts, !real),
  );
  if (bounds.includes(undefined)) return undefined;
  return bounds.reduce((a, b) => (sign * (b!.value! - a!.value!) > 0 ? b : a));
}

/** One of several values. What they all add, such as the start of a row, is kept apart. */
export function oneOf(
  candidates: readonly Candidate[],
  real: boolean,
  { related = true } = {},
): Polynomial {
  const values = candidates.map(([x]) => x);
  const [first] = values as [Polynomial];
  if (related && values.every(({ key }) => key === first.key)) return first;
  const shared = (part: Polynomial) =>
    values.every((x) => x.parts.some(({ key }) => key === part.key));
  const common = new Polynomial(
    related && !real ? first.parts.filter(shared).flatMap(({ terms }) => terms) : [],
  );
  const rests = candidates.map(([x, facts]): Candidate => [x.minus(common), facts]);
  const bounds = (x: Polynomial, all: readonly Candidate[]) =>
    within(x, extreme(all, -1, real), extreme(all, 1, real));
  const traits = { real, from: rests.map(([x]) => x), chosen: true };
  return fresh(traits, (self) => [
    ...bounds(self, rests),
    ...(common.value === undefined ? bounds(self.plus(common), candidates) : []),
  ]).plus(common);
}

function minOrMax(sign: number, a: Polynomial, b: Polynomial, real: boolean, path: Facts) {
  const gap = a.minus(b).value;
  if (gap !== undefined) return sign * gap >= 0 ? a : b;
  return fresh({ real, from: [a, b], chosen: true }, (self) => {
    const far = extreme(
      [
        [a, path],
        [b, path],
      ],
      sign,
      real,
    );
    const facts = [self.minus(a), self.minus(b), ...(far ? [far.minus(self)] : [])];
    return facts.map((fact) => fact.times(sign));
  });
}

function floored(x: Polynomial, path: Facts, truncate = false): Polynomial {
  if (x.value !== undefined)
    return truncate && x.value < 0 ? floorOf(x.times(-1)).times(-1) : floorOf(x);
  if (x.terms.every(isWhole) && !varyingIn(x).some(({ traits }) => traits.real)) return x;
  return fresh({ from: [x] }, (self) => {
    const [low, high] = [lowerBound, upperBound].map((bound) => bound(x, path, false));
    const rises = truncate && !(low && low.value! >= 0);
    return [
      ...within(self, x.minus(1 - HAIR), x.plus(rises ? 1 - HAIR : 0)),
      ...within(self, low && floored(low, [], truncate), high && floored(high, [], truncate)),
    ];
  });
}

/** A hash overflows on purpose, and is then anything that its type holds. */
function wrapped(x: Polynomial, scalar: string, path: Facts): Polynomial {
  const [least, most] = rangeOf(scalar);
  const overflows = x.terms.some(({ coefficient }) => Math.abs(coefficient) > 2 ** 20);
  const open = intervalOf(x)[1] > most && (overflows || !upperBound(x, path));
  return open ? between(holds(x, path) && !overflows ? 0 : least, most, { from: [x] }) : x;
}

/** The terms of `x` that are sure to be multiples of `divisor`, each divided by it. */
const multiplesIn = (x: Polynomial, divisor: Polynomial) =>
  x.dividedBy(divisor).quotient.where((term) => isWhole(term) && term.factors.length > 0);

function quotient(x: Polynomial, divisor: Polynomial, path: Facts, truncate: boolean): Polynomial {
  const from = [x, divisor];
  if (divisor.value === undefined || divisor.value <= 0) {
    return fresh({ from }, (self) =>
      holds(x, path) && holds(divisor, path) ? within(self, 0, x) : [],
    );
  }
  if (x.value !== undefined)
    return x.value < 0 && truncate
      ? quotientOf(x.times(-1), divisor).times(-1)
      : quotientOf(x, divisor);
  const rises = truncate && !holds(x, path);
  const whole = rises ? ZERO : multiplesIn(x, divisor);
  const rest = x.minus(whole.times(divisor));
  if (rest.value !== undefined) return whole.plus(quotientOf(rest, divisor));
  return fresh({ from: [rest] }, (self) => {
    const slack = divisor.minus(1);
    const [low, high] = [lowerBound, upperBound].map((bound) => bound(rest, path));
    const limits = [low, high].map((limit) => limit && quotient(limit, divisor, [], truncate));
    return [
      ...within(self.times(divisor), rest.minus(slack), rises ? rest.plus(slack) : rest),
      ...within(self, limits[0], limits[1]),
    ];
  }).plus(whole);
}

function remainder(x: Polynomial, divisor: Polynomial, path: Facts, signed: boolean): Polynomial {
  if (x.value !== undefined && divisor.value)
    return x.minus(quotient(x, divisor, path, signed).times(divisor));
  return fresh({ from: [x, divisor] }, (self) => {
    const most = divisor.minus(1);
    if (!holds(x, path)) return within(self, signed ? most.times(-1) : 0, most);
    return [...within(self, 0, most), x.minus(self)];
  });
}

function powerOfTwo(exponent: Polynomial, path: Facts): Polynomial {
  const raised = (x: number) => 2 ** Math.min(Math.max(x, 0), 31);
  const { value } = exponent;
  if (value !== undefined) return derived(raised(value), [exponent], (x) => `(2 ** ${x})`);
  return fresh({ from: [exponent] }, (self) => {
    const [low, high] = [lowerBound(exponent, path) ?? ZERO, upperBound(exponent, path) ?? of(31)];
    return within(self, powerOfTwo(low, []), powerOfTwo(high, []));
  });
}

const isPowerOfTwo = (x: number | undefined) => !!x && Number.isInteger(Math.log2(x));

const BITWISE: Record<string, (a: bigint, b: bigint) => bigint> = {
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
};

function bitwise(operator: string, a: Polynomial, b: Polynomial, path: Facts): Polynomial {
  if (operator === '&') {
    for (const [x, mask] of [
      [a, b],
      [b, a],
    ] as const) {
      if (isPowerOfTwo(mask.plus(1).value)) return remainder(x, mask.plus(1), path, false);
      if (mask.value! < 0 && isPowerOfTwo(-mask.value!))
        return quotient(x, mask.times(-1), path, false).times(mask).times(-1);
    }
  }
  if (Number.isInteger(a.value) && Number.isInteger(b.value)) {
    const value = Number(BITWISE[operator]!(BigInt(a.value!), BigInt(b.value!)));
    return derived(value, [a, b], (x, y) => `(${x} ${operator} ${y})`);
  }
  return fresh({ from: [a, b] }, (self) => {
    const natural = [a, b].filter((x) => holds(x, path));
    if (operator === '&') return natural.flatMap((x) => within(self, 0, x));
    if (natural.length < 2) return [];
    const end = extreme(
      [
        [a, path],
        [b, path],
      ],
      1,
    )?.plus(1);
    const ceiling =
      end && (isPowerOfTwo(end.value) ? end : of(2 ** Math.ceil(Math.log2(end.value!))));
    return [...within(self, 0, ceiling?.minus(1)), a.plus(b).minus(self)];
  });
}

function realArithmetic(operator: string, a: Polynomial, b: Polynomial): Polynomial {
  const traits = { real: true, from: [a, b] };
  if (operator === '*' && (a.value !== undefined || b.value !== undefined)) return a.times(b);
  if (operator === '*') return ranged(traits, () => intervalProduct(intervalOf(a), intervalOf(b)));
  if (operator !== '/') return operator === '+' ? a.plus(b) : a.minus(b);
  if (b.value) return a.over(b) ?? a.times(1 / b.value);
  return ranged(traits, () => {
    const [low, high] = intervalOf(b);
    return low > 0 || high < 0
      ? intervalProduct(intervalOf(a), [1 / high, 1 / low])
      : [-Infinity, Infinity];
  });
}

function wholeArithmetic(
  operator: string,
  a: Polynomial,
  b: Polynomial,
  scalar: string,
  path: Facts,
) {
  const signed = !scalar.startsWith('u');
  switch (operator) {
    case '+':
      return a.plus(b);
    case '-':
      return a.minus(b);
    case '*':
      return a.times(b);
    case '<<':
      return a.times(powerOfTwo(b, path));
    case '>>':
      return quotient(wrapped(a, scalar, path), powerOfTwo(b, path), path, false);
    case '/':
      return quotient(wrapped(a, scalar, path), b, path, signed);
    case '%':
      return remainder(a, b, path, signed);
  }
  return bitwise(operator, a, b, path);
}

/** Keeps a polynomial small enough to work with, and within what a double holds exactly. */
export function tamed(x: Polynomial, scalar: string): Polynomial {
  const real = isReal(scalar);
  const huge = x.terms.some(({ coefficient }) => !(Math.abs(coefficient) < 2 ** 52));
  if (huge) return unknown(scalar);
  const steep = x.terms.some(
    ({ factors }) => factors.length > 6 || factors.some(([, power]) => power > 3),
  );
  if (!steep && x.terms.length <= (real ? MOST_REAL_TERMS : MOST_TERMS)) return x;
  return x.value === undefined ? ranged({ real, from: [x] }, () => intervalOf(x)) : of(x.value);
}

export function arithmetic(
  operator: string,
  a: Polynomial,
  b: Polynomial,
  scalar: string,
  path: Facts,
): Polynomial {
  const real = isReal(scalar);
  if (operator === 'min' || operator === 'max')
    return minOrMax(operator === 'max' ? 1 : -1, a, b, real, path);
  return tamed(
    real ? realArithmetic(operator, a, b) : wholeArithmetic(operator, a, b, scalar, path),
    scalar,
  );
}

export function convert(x: Polynomial, from: string, to: string, path: Facts): Polynomial {
  if (isReal(to)) return x;
  const whole = isReal(from) ? floored(x, path, true) : x;
  if (sizeOf(to) >= 4) return whole;
  const [least, most] = rangeOf(to);
  if (whole.value! >= least && whole.value! <= most) return whole;
  return fresh({ from: [whole] }, (self) => {
    const fits = holds(whole.minus(least), path) && holds(of(most).minus(whole), path);
    return [...within(self, least, most), ...(fits ? within(self, whole, whole) : [])];
  });
}

const RISING = /^(?:sqrt|cbrt|exp2?|log(?:2|10)?|atan|tanh)$/;

export function apply(name: string, operands: readonly Polynomial[], scalar: string): Polynomial {
  const [x = ZERO] = operands;
  const real = isReal(scalar);
  const traits = { real, from: operands };
  if (name === 'floor' || name === 'trunc') return floored(x, [], name === 'trunc');
  if (name === 'ceil') return floored(x.times(-1), []).times(-1);
  if (name === 'round' || name === 'rint') return floored(x.plus(0.5), []);
  if (name === 'abs' || name === 'fabs')
    return minOrMax(1, minOrMax(1, x, x.times(-1), real, []), ZERO, real, []);
  const compute = FUNCTIONS.get(name);
  const value = compute?.(...operands.map(({ value = NaN }) => value));
  if (Number.isFinite(value))
    return derived(value!, operands, (...all) => `${name}(${all.join(', ')})`);
  if (name === 'sin' || name === 'cos') return between(-1, 1, traits);
  if (name === 'clz' || name === 'popcount') return between(0, 8 * sizeOf(scalar), traits);
  if (!RISING.test(name)) return unknown(scalar, operands);
  return ranged(traits, () => {
    const [low, high] = intervalOf(x);
    return [compute!(name === 'sqrt' ? Math.max(low, 0) : low), compute!(high)];
  });
}

/** The path with one more fact. Nothing if that can't hold there. */
function assuming(fact: Polynomial, path: Facts | undefined, real: boolean): Facts | undefined {
  if (!path || fact.value !== undefined) return fact.value! >= 0 ? path : undefined;
  if (real) return [...path, fact];
  if (holds(fact.times(-1).minus(1), path)) return undefined;
  const always = intervalOf(fact)[0] >= 0 && lowerBound(fact, [])?.constant !== undefined;
  return always ? path : [...path, fact];
}

function equality(gap: Polynomial, path: Facts, real: boolean): Fork<Facts> {
  if (gap.value !== undefined) return gap.value ? [undefined, path] : [path, undefined];
  const [only, ...others] = varyingIn(gap);
  const implied = !others.length && !gap.split(only!).rest.terms.length && only!.traits.implies;
  if (implied)
    return [
      [...path, ...implied[1]],
      [...path, ...implied[0]],
    ];
  if (real) return [path, path];
  const equal = assuming(gap, assuming(gap.times(-1), path, false), false);
  const [above, below] = [gap, gap.times(-1)].map((x) => assuming(x.minus(1), path, false));
  return [equal, above && below ? path : (above ?? below)];
}

export function compare(
  operator: string,
  a: Polynomial,
  b: Polynomial,
  scalar: string,
  path: Facts,
): Fork<Facts> {
  const real = isReal(scalar);
  if (operator === '==') return equality(a.minus(b), path, real);
  if (operator === '>') return compare('<', b, a, scalar, path);
  if (operator !== '<') {
    const opposite = { '!=': '==', '>=': '<', '<=': '>' }[operator]!;
    const [yes, no] = compare(opposite, a, b, scalar, path);
    return [no, yes];
  }
  const less = assuming(b.minus(a).minus(real ? HAIR : 1), path, real);
  // As an unsigned number, a negative one is huge.
  const wraps = scalar.startsWith('u') && !holds(a, path);
  return wraps ? [assuming(a, less, false), path] : [less, assuming(a.minus(b), path, real)];
}

export function truth([yes, no]: Fork<Facts>, path: Facts): Polynomial {
  if (!yes || !no) return yes ? ONE : ZERO;
  const implies = [yes.slice(path.length), no.slice(path.length)] as const;
  return between(0, 1, { implies, from: implies.flat() });
}
