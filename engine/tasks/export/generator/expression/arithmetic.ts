import { BINARY } from '../../../../../shared/expression/operators';
import { BOUNDS, isExact, magnitude, mayBeZero, UNBOUNDED, type Bounds } from './bounds';
import {
  applied,
  atom,
  BINDING,
  exactly,
  infix,
  isLiteral,
  operand,
  type Code,
  type Kind,
  type Syntax,
  type Term,
} from './term';

const INT_MAX = 2 ** 31 - 1;

/** The term for `code`, which is made of `operands` and at first gives `first`. */
export function derived(
  code: Code,
  kind: Kind,
  operands: readonly Term[],
  first: number,
  [low, high]: Bounds = UNBOUNDED,
): Term {
  const constant = operands.every((term) => term.constant);
  const perElement = operands.some((term) => term.perElement);
  const facts = constant ? exactly(first) : { low, high, first, constant, perElement };
  return { text: code.text, binding: code.binding, kind, ...facts };
}

const firstOf = (operator: string, a: Term, b: Term): number =>
  BINARY[operator]!(
    () => a.first,
    () => b.first,
  )();

/** The job's operators, written so that the program gets the numbers that the job gets. */
export class Arithmetic {
  constructor(readonly syntax: Syntax) {}

  number(
    value: number,
    kind: Kind = Number.isSafeInteger(value) && !Object.is(value, -0) ? 'int' : 'real',
  ): Term {
    const { nan, inf, pi } = this.syntax.constants;
    const size = Math.abs(value);
    const named = new Map([
      [NaN, nan],
      [Infinity, inf],
      [Math.PI, pi],
    ]).get(size);
    const digits = named ?? String(size).replace(/^\d+$/, kind === 'real' ? '$&.0' : '$&');
    const negative = value < 0 || Object.is(value, -0);
    const code = negative ? { text: `-${digits}`, binding: BINDING.sign } : atom(digits);
    return { ...code, ...exactly(value), kind, narrow: kind === 'int' && size <= INT_MAX };
  }

  private cast(kind: 'int' | 'real', term: Term): Term {
    if (kind === 'real' && /^-?\d+$/.test(term.text)) return this.number(term.first, kind);
    return { ...term, ...this.syntax.cast(kind, term), kind, narrow: false };
  }

  numeric = (term: Term): Term => (term.kind === 'bool' ? this.cast('int', term) : term);

  real = (term: Term): Term => (term.kind === 'real' ? term : this.cast('real', term));

  truncated(term: Term): Term {
    if (term.kind !== 'real') return this.numeric(term);
    const bounds = [Math.trunc(term.low), Math.trunc(term.high)] as const;
    return derived(this.syntax.cast('int', term), 'int', [term], Math.trunc(term.first), bounds);
  }

  /** For a size or an index. The program stops if it has a fraction. */
  whole(term: Term): Term {
    if (term.kind !== 'real') return this.numeric(term);
    return derived(applied('whole', term), 'int', [term], term.first, [term.low, term.high]);
  }

  truth = (term: Term): Term =>
    term.kind === 'bool' ? term : this.compare('!=', term, this.number(0));

  not(term: Term): Term {
    if (term.kind !== 'bool') return this.compare('==', term, this.number(0));
    return derived(this.syntax.not(term), 'bool', [term], +!term.first, [0, 1]);
  }

  negate(given: Term): Term {
    const term = this.numeric(given);
    const text = `-${operand(term, term.text.startsWith('-') ? BINDING.atom : BINDING.sign)}`;
    const negated = derived({ text, binding: BINDING.sign }, term.kind, [term], -term.first, [
      -term.high,
      -term.low,
    ]);
    return { ...negated, narrow: term.narrow };
  }

  add = (a: Term, b: Term): Term =>
    isLiteral(a, 0) ? this.numeric(b) : isLiteral(b, 0) ? this.numeric(a) : this.ring('+', a, b);

  subtract = (a: Term, b: Term): Term => (isLiteral(b, 0) ? this.numeric(a) : this.ring('-', a, b));

  multiply = (a: Term, b: Term): Term =>
    isLiteral(a, 1) ? this.numeric(b) : isLiteral(b, 1) ? this.numeric(a) : this.ring('*', a, b);

  /** For sizes, whose product is known to be whole. */
  product(terms: readonly Term[]): Term {
    if (terms.some((term) => isLiteral(term, 0))) return this.number(0);
    if (terms.every(({ text }) => /^\d+$/.test(text))) {
      return this.number(terms.reduce((all, { first }) => all * first, 1));
    }
    return this.whole(terms.reduce(this.multiply));
  }

  private ring(operator: '+' | '-' | '*', left: Term, right: Term): Term {
    const [a, b] = [this.numeric(left), this.numeric(right)];
    const bounds = BOUNDS[operator](a, b);
    const integers = a.kind === 'int' && b.kind === 'int';
    const kind = integers && isExact(bounds) ? 'int' : 'real';
    const fits = Math.max(-bounds[0], bounds[1]) <= INT_MAX;
    const widen = integers && (kind === 'real' || (a.narrow && b.narrow && !fits));
    const code = infix(
      widen ? this.cast(kind, a) : a,
      operator,
      b,
      operator === '*' ? BINDING.product : BINDING.sum,
    );
    const term = derived(code, kind, [a, b], firstOf(operator, a, b), bounds);
    return { ...term, narrow: a.narrow && b.narrow && fits };
  }

  divide(left: Term, right: Term): Term {
    const [a, b] = [this.numeric(left), this.numeric(right)];
    const { dividesReals, riskyDivision } = this.syntax;
    // C warns of an integer zero under a double.
    const under = !dividesReals && (b.narrow || b.first === 0) ? this.real(b) : b;
    const over = dividesReals || under.kind === 'real' ? a : this.real(a);
    const code =
      (mayBeZero(b) && riskyDivision?.(a, b)) || infix(over, '/', under, BINDING.product);
    return derived(code, 'real', [a, b], a.first / b.first, BOUNDS['/'](a, b));
  }

  remainder(left: Term, right: Term): Term {
    const [a, b] = [this.numeric(left), this.numeric(right)];
    const first = a.first % b.first;
    if (a.kind === 'real' || b.kind === 'real' || mayBeZero(b)) {
      const bounds = mayBeZero(b)
        ? UNBOUNDED
        : ([a.low < 0 ? -magnitude(b) : 0, magnitude(b)] as const);
      return derived(this.syntax.realFunction('fmod', [a, b]), 'real', [a, b], first, bounds);
    }
    const term = derived(this.syntax.remainder(a, b), 'int', [a, b], first, BOUNDS['%'](a, b));
    return { ...term, narrow: a.narrow && b.narrow };
  }

  power(left: Term, right: Term): Term {
    const [a, b] = [this.numeric(left), this.numeric(right)];
    const first = a.first ** b.first;
    const operator = this.syntax.powerOperator;
    const most = magnitude(a) ** b.first;
    if (!operator || !/^\d$/.test(b.text) || !(a.perElement || Number.isFinite(most))) {
      return derived(this.syntax.realFunction('pow', [a, b]), 'real', [a, b], first);
    }
    const base = isExact([-most, most]) ? a : this.real(a);
    const text = `${operand(base, BINDING.atom)} ${operator} ${b.text}`;
    return derived({ text, binding: BINDING.power }, base.kind, [a, b], first, [
      a.low < 0 ? -most : 0,
      most,
    ]);
  }

  compare(operator: string, left: Term, right: Term): Term {
    // Compilers warn of an integer that is compared with itself, but not of a literal.
    if (left.kind !== 'real' && left.text === right.text) left = right = this.number(0);
    const [a, b] = [this.numeric(left), this.numeric(right)];
    const text = `${operand(a, BINDING.sum)} ${operator} ${operand(b, BINDING.sum)}`;
    return derived(
      { text, binding: BINDING.comparison },
      'bool',
      [a, b],
      firstOf(operator, a, b),
      [0, 1],
    );
  }

  logic(operator: '&&' | '||', left: Term, right: Term): Term {
    const [a, b] = [this.truth(left), this.truth(right)];
    return derived(
      this.syntax.logic(operator, a, b),
      'bool',
      [a, b],
      firstOf(operator, a, b),
      [0, 1],
    );
  }

  /** A mask needs only the low bits, and a hash's product can be too large for an integer. */
  private lowBits(term: Term): Term {
    const fits = term.kind !== 'real' || magnitude(term) < 2 ** 63;
    return this.truncated(fits ? term : this.remainder(term, this.number(2 ** 53)));
  }

  bits(operator: '&' | '|' | '^', left: Term, right: Term): Term {
    const [a, b] = [left, right].map((term) =>
      operator === '&' ? this.lowBits(term) : this.truncated(term),
    ) as [Term, Term];
    return { ...this.bitwise(operator, a, b), narrow: a.narrow && b.narrow };
  }

  shift(operator: '<<' | '>>', left: Term, right: Term): Term {
    const [a, b] = [this.truncated(left), this.truncated(right)];
    const bounds = BOUNDS[operator](a, b);
    if (
      b.low >= 0 &&
      b.high < 63 &&
      isExact(bounds) &&
      (operator === '>>' ? isExact([a.low, a.high]) : a.low >= 0)
    ) {
      return this.bitwise(operator, a.narrow ? this.cast('int', a) : a, b);
    }
    const cut =
      left.kind === 'real'
        ? derived(this.syntax.realFunction('trunc', [left]), 'real', [left], a.first)
        : a;
    const scale = this.power(this.number(2, 'real'), b);
    const scaled = operator === '<<' ? this.multiply(cut, scale) : this.divide(cut, scale);
    const code = operator === '<<' ? scaled : this.syntax.realFunction('floor', [scaled]);
    return derived(code, 'real', [a, b], firstOf(operator, a, b), bounds);
  }

  private bitwise(operator: '&' | '|' | '^' | '<<' | '>>', a: Term, b: Term): Term {
    const text = `${operand(a, BINDING.sign)} ${operator} ${operand(b, BINDING.sign)}`;
    return derived(
      { text, binding: BINDING.bits },
      'int',
      [a, b],
      firstOf(operator, a, b),
      BOUNDS[operator](a, b),
    );
  }

  choice(condition: Term, left: Term, right: Term): Term {
    const test = this.truth(condition);
    const alike = left.kind === 'real' || right.kind === 'real' ? this.real : this.numeric;
    const [yes, no] = [alike(left), alike(right)];
    const first = test.first ? yes.first : no.first;
    const term = derived(
      this.syntax.choice(test, yes, no),
      yes.kind,
      [test, yes, no],
      first,
      BOUNDS.either(yes, no),
    );
    return { ...term, narrow: yes.narrow && no.narrow };
  }
}
