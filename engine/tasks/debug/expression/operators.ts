// OpenCL C's arithmetic, on the host.
import type { ScalarName } from '../../../../shared/types/model';
import { isInteger, SCALARS, type ScalarValue } from '../../../../shared/types/scalars';
import {
  fitted,
  isLack,
  numbers,
  numericType,
  refuse,
  widthOf,
  type Lane,
  type Numbers,
  type NumericType,
} from './value';

const RANKS: readonly ScalarName[] = ['int', 'uint', 'long', 'ulong', 'half', 'float', 'double'];
const SIGNED: Record<number, ScalarName> = { 1: 'char', 2: 'short', 4: 'int', 8: 'long' };

/** The type in which an operator works on these. */
export function commonType(...types: NumericType[]): NumericType {
  const vectors = types.filter(({ kind }) => kind === 'vector');
  const [first] = vectors;
  if (!first)
    return numericType(RANKS[Math.max(0, ...types.map(({ scalar }) => RANKS.indexOf(scalar)))]!);
  if (vectors.some((other) => other.scalar !== first.scalar || widthOf(other) !== widthOf(first)))
    refuse(`${vectors.map(({ name }) => name).join(' and ')} don't go together.`);
  return numericType(first.scalar, widthOf(first));
}

/** Applies a function lane by lane, to operands that are first converted to `type`. */
export function laneWise(
  operands: readonly Numbers[],
  type: NumericType,
  apply: (...lanes: never[]) => Lane | boolean,
  result = type,
): Numbers {
  const lanes = Array.from({ length: widthOf(type) }, (_, i) => {
    const given = operands.map(({ lanes }) => fitted(lanes[i] ?? lanes[0]!, type.scalar));
    return given.find(isLack) ?? apply(...(given as never[]));
  });
  return numbers(result, lanes);
}

/** True is 1 for a scalar, and -1 in a lane of a vector. */
export function tested(
  operands: readonly Numbers[],
  test: (...lanes: never[]) => boolean,
): Numbers {
  const type = commonType(...operands.map((operand) => operand.type));
  if (type.kind === 'scalar') return laneWise(operands, type, test, numericType('int'));
  const result = numericType(SIGNED[SCALARS[type.scalar].size]!, type.width);
  return laneWise(operands, type, (...lanes) => -test(...lanes), result);
}

export const TESTS: Readonly<Record<string, (a: ScalarValue, b: ScalarValue) => boolean>> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '&&': (a, b) => Number(a) !== 0 && Number(b) !== 0,
  '||': (a, b) => Number(a) !== 0 || Number(b) !== 0,
};

const BY_ZERO = 'divides by 0';

/** The first four take two numbers as well. */
const ARITHMETIC: Readonly<Record<string, (a: bigint, b: bigint) => Lane>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0n ? BY_ZERO : a / b),
  '%': (a, b) => (b === 0n ? BY_ZERO : a % b),
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
};

export const isOperator = (op: string): boolean => op in TESTS || op in ARITHMETIC;

function requireIntegers(op: string, operands: readonly Numbers[]): void {
  const other = operands.find(({ type }) => !isInteger(type.scalar));
  if (other) refuse(`${op} takes integers, not ${other.type.name}.`);
}

export function binary(op: string, left: Numbers, right: Numbers): Numbers {
  const operands = [left, right];
  if (op in TESTS) return tested(operands, TESTS[op]!);
  if (!'+-*/'.includes(op)) requireIntegers(op, operands);
  const apply = ARITHMETIC[op]!;
  if (op !== '<<' && op !== '>>')
    return laneWise(operands, commonType(left.type, right.type), apply);
  const type = commonType(left.type);
  const mask = BigInt(8 * SCALARS[type.scalar].size - 1);
  return laneWise(operands, type, (a: bigint, b: bigint) => apply(a, b & mask));
}

export function unary(op: string, operand: Numbers): Numbers {
  if (op === '!') return tested([operand], (a: ScalarValue) => Number(a) === 0);
  if (op === '~') requireIntegers(op, [operand]);
  const apply = (a: bigint) => (op === '~' ? ~a : op === '-' ? -a : a);
  return laneWise([operand], commonType(operand.type), apply);
}

const INTEGER = /^(0x[\da-f]+|\d+)(u?)(l{0,2})(u?)$/i;
const FLOATING =
  /^(?:((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)|0x([\da-f]*)\.?([\da-f]*)p([-+]?\d+))([fh]?)$/i;

export function literal(text: string): Numbers {
  const [, digits, before, long, after] = INTEGER.exec(text.replace(/^0(?=\d*[89])/, 'x')) ?? [];
  if (digits) {
    const value = BigInt(digits.replace(/^0(?=\d)/, '0o'));
    const suits = (scalar: ScalarName) =>
      value <= SCALARS[scalar].range![1] &&
      (!long || scalar.endsWith('long')) &&
      (scalar.startsWith('u')
        ? before || after || digits.startsWith('0') || scalar === 'ulong'
        : !before && !after);
    return numbers(numericType(RANKS.slice(0, 4).find(suits) ?? refuse(`${text} is too large.`)), [
      value,
    ]);
  }
  const [, decimal, whole, part, power, suffix] =
    FLOATING.exec(text) ?? refuse(`${text} is no number.`);
  const value = decimal
    ? Number(decimal)
    : parseInt(whole! + part!, 16) * 2 ** (Number(power) - 4 * part!.length);
  return numbers(numericType(!suffix ? 'double' : /f/i.test(suffix) ? 'float' : 'half'), [value]);
}
