/** How tightly a piece of code binds. Where C and Python differ, brackets are always written. */
export const BINDING = {
  choice: 1,
  logic: 2,
  bits: 3,
  comparison: 4,
  sum: 5,
  product: 6,
  sign: 7,
  power: 8,
  atom: 9,
};

/** `int` has 64 bits, and `real` is a double. */
export type Kind = 'bool' | 'int' | 'real';

export interface Code {
  readonly text: string;
  readonly binding: number;
}

/** What is known of a value when the program is written. */
export interface Facts {
  readonly low: number;
  readonly high: number;
  /** Its value while every counter is 0. */
  readonly first: number;
  /** It depends on no counter, index or buffer. */
  readonly constant: boolean;
  /** It depends on `i`, so in NumPy it is an array. */
  readonly perElement?: boolean;
}

/**
 * An expression in the program's language. A job computes in doubles, so a term is an `int` only
 * where its bounds show that integers give the same number.
 */
export interface Term extends Code, Facts {
  readonly kind: Kind;
  /** C would compute it in 32 bits. */
  readonly narrow?: boolean;
  /** An element of a buffer without its cast, for where it is converted anyway. */
  readonly bare?: string;
}

export const atom = (text: string): Code => ({ text, binding: BINDING.atom });

/** The code as an operand that must bind at least so tightly. */
export const operand = ({ text, binding }: Code, least: number): string =>
  binding < least ? `(${text})` : text;

export const infix = (a: Code, operator: string, b: Code, binding: number): Code => ({
  text: `${operand(a, binding)} ${operator} ${operand(b, binding + 1)}`,
  binding,
});

export const applied = (name: string, ...args: Code[]): Code =>
  atom(`${name}(${args.map(({ text }) => text).join(', ')})`);

export const exactly = (value: number): Facts => ({
  low: Number.isNaN(value) ? -Infinity : value,
  high: Number.isNaN(value) ? Infinity : value,
  first: value,
  constant: true,
});

/** A variable that holds what `term` gave. */
export const variable = (name: string, term: Facts & Pick<Term, 'kind'>): Term => ({
  ...term,
  ...atom(name),
  narrow: false,
  bare: undefined,
});

/** A variable that counts from 0 up to `count`. */
export const counter = (name: string, count: Facts): Term =>
  variable(name, {
    kind: 'int',
    low: 0,
    high: Math.max(0, count.high - 1),
    first: 0,
    constant: false,
  });

export const isLiteral = (term: Term, value: number): boolean => term.text === String(value);

/** How a language spells what C and Python don't share. */
export interface Syntax {
  readonly constants: Readonly<Record<'nan' | 'inf' | 'pi', string>>;
  /** To `int` it cuts off the fraction. */
  cast(kind: 'int' | 'real', code: Code): Code;
  /** `/` of two integers is real division. */
  readonly dividesReals: boolean;
  /** Of a number that is not negative by one that is positive. */
  readonly wholeDivision: string;
  /** Where the divisor may be zero. */
  riskyDivision?(a: Term, b: Term): Code;
  /** Of integers, with the sign of the first. The second is not zero. */
  remainder(a: Term, b: Term): Code;
  /** For a small whole exponent, if the language has one. */
  readonly powerOperator?: string;
  /** For an index that may lie outside its array where a condition guards it. */
  readonly safeIndex?: (index: Term, length: Term) => Code;
  logic(operator: '&&' | '||', a: Term, b: Term): Code;
  not(term: Term): Code;
  choice(test: Term, yes: Term, no: Term): Code;
  /** One of the job's functions, on reals. */
  realFunction(name: string, args: Term[]): Code;
  intFunction(name: 'abs' | 'min' | 'max', args: Term[]): Code;
}
