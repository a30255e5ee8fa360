import { FUNCTIONS } from '../../../../../shared/expression/functions';
import { derived, type Arithmetic } from './arithmetic';
import { BOUNDS, magnitude, type Bounds } from './bounds';
import { applied, BINDING, infix, type Term } from './term';

type Rule = (math: Arithmetic, args: [Term, Term, Term]) => Term | undefined;

const integers = (...terms: Term[]) => terms.every(({ kind }) => kind === 'int');
const naturals = (a: Term, b: Term) => integers(a, b) && a.low >= 0 && b.low > 0;

/** `floor(a / b)`, in integers where it can be. */
export function floorDivide(math: Arithmetic, a: Term, b: Term): Term {
  if (!naturals(a, b)) return call(math, 'floor', [math.divide(a, b)]);
  const code = infix(a, math.syntax.wholeDivision, b, BINDING.product);
  const bounds: Bounds = [Math.floor(a.low / b.high), Math.floor(a.high / b.low)];
  const term = derived(code, 'int', [a, b], Math.floor(a.first / b.first), bounds);
  return { ...term, narrow: a.narrow && b.narrow };
}

const extreme =
  (name: 'min' | 'max'): Rule =>
  ({ syntax }, [a, b]) => {
    const whole = integers(a, b);
    const code = whole ? syntax.intFunction(name, [a, b]) : syntax.realFunction(name, [a, b]);
    const first = Math[name](a.first, b.first);
    return derived(
      code,
      whole ? 'int' : 'real',
      [a, b],
      first,
      whole ? BOUNDS[name](a, b) : undefined,
    );
  };

const rounding: Rule = (_, [a]) => (integers(a) ? a : undefined);

const test =
  (name: string): Rule =>
  (math, [a]) =>
    derived(
      math.syntax.realFunction(name, [math.real(a)]),
      'bool',
      [a],
      FUNCTIONS.get(name)!(a.first),
      [0, 1],
    );

/** The functions that are more than a call on reals. A rule that gives nothing leaves that call. */
const RULES: Readonly<Record<string, Rule>> = {
  ceilDiv: (math, [a, b]) =>
    naturals(a, b)
      ? derived(applied('ceil_div', a, b), 'int', [a, b], Math.ceil(a.first / b.first), [
          0,
          Math.ceil(a.high / b.low),
        ])
      : call(math, 'ceil', [math.divide(a, b)]),
  roundUp: (math, [a, b]) => math.multiply(call(math, 'ceilDiv', [a, b]), b),
  roundDown: (math, [a, b]) => math.multiply(floorDivide(math, a, b), b),
  min: extreme('min'),
  max: extreme('max'),
  clamp: (math, [a, low, high]) => call(math, 'min', [call(math, 'max', [a, low]), high]),
  mix: (math, [a, b, t]) => math.add(a, math.multiply(math.subtract(b, a), t)),
  fract: (math, [a]) => math.subtract(a, call(math, 'floor', [a])),
  rsqrt: (math, [a]) => math.divide(math.number(1), call(math, 'sqrt', [a])),
  fmod: (math, [a, b]) => math.remainder(a, b),
  pow: (math, [a, b]) => math.power(a, b),
  abs: ({ syntax }, [a]) =>
    integers(a)
      ? derived(syntax.intFunction('abs', [a]), 'int', [a], Math.abs(a.first), [0, magnitude(a)])
      : undefined,
  ceil: rounding,
  floor: rounding,
  round: rounding,
  trunc: rounding,
  isnan: test('isnan'),
  isinf: test('isinf'),
};

const ALIASES: Readonly<Record<string, string>> = {
  fabs: 'abs',
  fmin: 'min',
  fmax: 'max',
  int: 'trunc',
};

/** One of the job's functions. */
export function call(math: Arithmetic, given: string, terms: readonly Term[]): Term {
  const name = ALIASES[given] ?? given;
  const f = FUNCTIONS.get(name)!;
  if (terms.length > f.length) return terms.reduce((a, b) => call(math, name, [a, b]));
  const args = terms.map(math.numeric);
  return (
    RULES[name]?.(math, args as [Term, Term, Term]) ??
    derived(
      math.syntax.realFunction(name, args),
      'real',
      args,
      f(...args.map(({ first }) => first)),
    )
  );
}
