import { spend } from './effort';

/** A quantity that a polynomial is written in. */
export interface Unknown {
  /** Rises with each that is made, so one is only ever defined by those before it. */
  readonly id: number;
  /** Only a param has one: it is the same for every work-item, and the job can name it. */
  readonly value?: number;
  /** How a job writes a param. */
  readonly text?: () => string;
}

export interface Term {
  readonly coefficient: number;
  /** By rising id. Only a param has a negative power. */
  readonly factors: readonly (readonly [Unknown, power: number])[];
}

let lastId = 0;
export const nextId = (): number => ++lastId;

const ROUNDING = 1e-9;
const snapped = (x: number) => (Math.abs(x - Math.round(x)) < ROUNDING ? Math.round(x) + 0 : x);

const keyOf = ({ factors }: Term) => factors.map(([{ id }, power]) => `${id}^${power}`).join();
export const isParam = (unknown: Unknown): boolean => unknown.value !== undefined;

function product(a: Term, b: Term): Term {
  const coefficient = a.coefficient * b.coefficient;
  if (!a.factors.length || !b.factors.length)
    return { coefficient, factors: a.factors.length ? a.factors : b.factors };
  const powers = new Map(a.factors);
  for (const [unknown, power] of b.factors) powers.set(unknown, (powers.get(unknown) ?? 0) + power);
  const factors = [...powers].filter(([, power]) => power).sort(([x], [y]) => x.id - y.id);
  return { coefficient, factors };
}

const inverse = ({ coefficient, factors }: Term): Term => ({
  coefficient: 1 / coefficient,
  factors: factors.map(([unknown, power]) => [unknown, -power]),
});

const degreeOf = ({ factors }: Term) => factors.reduce((sum, [, power]) => sum + power, 0);

/** A sum of products, such as `W * y + x + 1`. It never changes. */
export class Polynomial {
  readonly terms: readonly Term[];
  /** Equal for equal polynomials. */
  readonly key: string;
  /** What it comes to, if it has nothing but params. */
  readonly value: number | undefined;

  constructor(terms: readonly Term[]) {
    spend(terms.length + 1);
    const sums = new Map<string, Term>();
    for (const term of terms) {
      const key = keyOf(term);
      const coefficient = snapped(term.coefficient + (sums.get(key)?.coefficient ?? 0));
      if (coefficient) sums.set(key, { coefficient, factors: term.factors });
      else sums.delete(key);
    }
    const sorted = [...sums].sort(([a], [b]) => (a < b ? -1 : 1));
    this.terms = sorted.map(([, term]) => term);
    this.key = sorted.map(([key, { coefficient }]) => `${coefficient}:${key}`).join(' ');
    let value = 0;
    for (const { coefficient, factors } of this.terms)
      value += factors.reduce((x, [{ value = NaN }, power]) => x * value ** power, coefficient);
    this.value = Number.isNaN(value) ? undefined : snapped(value);
  }

  /** What it comes to, if that depends on nothing at all. */
  get constant(): number | undefined {
    return this.terms.some(({ factors }) => factors.length) ? undefined : this.value;
  }

  get unknowns(): Unknown[] {
    return [...new Set(this.terms.flatMap(({ factors }) => factors.map(([unknown]) => unknown)))];
  }

  /** Its terms, each as a polynomial. */
  get parts(): Polynomial[] {
    return this.terms.map((term) => new Polynomial([term]));
  }

  has(unknown: Unknown): boolean {
    return this.terms.some(({ factors }) => factors.some(([other]) => other === unknown));
  }

  plus(other: Operand): Polynomial {
    return other === 0 ? this : new Polynomial([...this.terms, ...of(other).terms]);
  }

  minus(other: Operand): Polynomial {
    return this.plus(typeof other === 'number' ? -other : other.times(-1));
  }

  times(other: Operand): Polynomial {
    if (other === 1) return this;
    return new Polynomial(of(other).terms.flatMap((b) => this.terms.map((a) => product(a, b))));
  }

  /** Long division: `this` is `quotient * divisor + remainder`. One term always divides. */
  dividedBy(divisor: Operand): { quotient: Polynomial; remainder: Polynomial } {
    const { terms } = of(divisor);
    const leading = inverse(terms.reduce((a, b) => (degreeOf(b) > degreeOf(a) ? b : a)));
    if (terms.length === 1)
      return { quotient: this.times(new Polynomial([leading])), remainder: ZERO };
    let [quotient, remainder]: [Polynomial, Polynomial] = [ZERO, this];
    for (let round = 0; round < 4; round++) {
      const part = remainder
        .times(new Polynomial([leading]))
        .where(({ factors }) => factors.every(([, power]) => power > 0));
      [quotient, remainder] = [quotient.plus(part), remainder.minus(part.times(divisor))];
    }
    return { quotient, remainder };
  }

  /** The quotient, if nothing remains. */
  over(divisor: Operand): Polynomial | undefined {
    if (!of(divisor).terms.length) return undefined;
    const { quotient, remainder } = this.dividedBy(divisor);
    return remainder.terms.length ? undefined : quotient;
  }

  where(keep: (term: Term) => boolean): Polynomial {
    return new Polynomial(this.terms.filter(keep));
  }

  /** As `slope * unknown + rest`. */
  split(unknown: Unknown): { slope: Polynomial; rest: Polynomial } {
    const has = ({ factors }: Term) => factors.some(([other]) => other === unknown);
    const without: Term = { coefficient: 1, factors: [[unknown, -1]] };
    const slope = new Polynomial(this.terms.filter(has).map((term) => product(term, without)));
    return { slope, rest: this.where((term) => !has(term)) };
  }

  /** With other polynomials in place of the unknowns for which `replacement` has one. */
  with(replacement: (unknown: Unknown) => Polynomial | undefined): Polynomial {
    const raised = (base: Polynomial, power: number): Polynomial => {
      if (power < 0) return ONE.over(raised(base, -power)) ?? of(base.value! ** power);
      return power ? base.times(raised(base, power - 1)) : ONE;
    };
    const terms = this.terms.map(({ coefficient, factors }) =>
      factors.reduce(
        (all, [unknown, power]) => all.times(raised(replacement(unknown) ?? of(unknown), power)),
        of(coefficient),
      ),
    );
    return new Polynomial(terms.flatMap((part) => part.terms));
  }
}

type Operand = Polynomial | number;

export function of(x: Operand | Unknown): Polynomial {
  if (x instanceof Polynomial) return x;
  if (typeof x === 'number') return new Polynomial([{ coefficient: x, factors: [] }]);
  return new Polynomial([{ coefficient: 1, factors: [[x, 1]] }]);
}

export const ZERO = of(0);
export const ONE = of(1);

/** Whether a term has no fraction, whatever whole numbers its unknowns are. */
export const isWhole = ({ coefficient, factors }: Term): boolean =>
  Number.isInteger(coefficient) && factors.every(([, power]) => power > 0);

function termText({ coefficient, factors }: Term): string {
  const size = Math.abs(coefficient);
  let divisor = 1;
  while (divisor < 4096 && !Number.isInteger(snapped(size * divisor))) divisor++;
  const side = (number: number, sign: number) => [
    ...(number === 1 ? [] : [String(number)]),
    ...factors.flatMap(([{ text }, power]) =>
      Array<string>(Math.max(0, sign * power)).fill(text!()),
    ),
  ];
  return [side(snapped(size * divisor), 1).join(' * ') || '1', ...side(divisor, -1)].join(' / ');
}

/** A polynomial of params as an expression of a job. */
export function formula(polynomial: Polynomial): string {
  const terms = [...polynomial.terms].sort(
    (a, b) =>
      Math.sign(b.coefficient) - Math.sign(a.coefficient) ||
      Number(!a.factors.length) - Number(!b.factors.length) ||
      new Polynomial([b]).value! - new Polynomial([a]).value!,
  );
  const text = terms.map((term) => `${term.coefficient < 0 ? '-' : '+'} ${termText(term)}`);
  return text.join(' ').replace(/^\+ |^(-) /, '$1') || '0';
}
