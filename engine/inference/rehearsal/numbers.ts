/** C's arithmetic on plain numbers. NaN stands for a value that is not known. */
import { FUNCTIONS } from '../../../shared/expression/functions';
import { isReal } from '../walk/layout';

/** A negative 64-bit number stays negative, whatever its type: as an index it comes to the same. */
export function asType(x: number, scalar: string): number {
  if (isReal(scalar)) return scalar === 'double' ? x : Math.fround(x);
  if (!(Math.abs(x) <= Number.MAX_SAFE_INTEGER)) return NaN;
  switch (scalar) {
    case 'int':
      return x | 0;
    case 'uint':
      return x >>> 0;
    case 'short':
      return (x << 16) >> 16;
    case 'ushort':
      return x & 0xffff;
    case 'char':
      return (x << 24) >> 24;
    case 'uchar':
      return x & 0xff;
  }
  return Math.trunc(x);
}

type Operator = (a: number, b: number, wide: boolean) => number;

const bitwise =
  (narrow: Operator, wide: (a: bigint, b: bigint) => bigint): Operator =>
  (a, b, isWide) =>
    isWide ? Number(wide(BigInt(a), BigInt(b))) : narrow(a, b, false);

const OPERATORS: Record<string, Operator> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b, wide) => (wide ? a * b : Math.imul(a, b)),
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '<<': (a, b, wide) => (wide ? a * 2 ** (b & 63) : a << b),
  '>>': (a, b, wide) => Math.floor(a / 2 ** (b & (wide ? 63 : 31))),
  '&': bitwise(
    (a, b) => a & b,
    (a, b) => a & b,
  ),
  '|': bitwise(
    (a, b) => a | b,
    (a, b) => a | b,
  ),
  '^': bitwise(
    (a, b) => a ^ b,
    (a, b) => a ^ b,
  ),
  min: (a, b) => Math.min(a, b),
  max: (a, b) => Math.max(a, b),
};

export function arithmetic(operator: string, a: number, b: number, scalar: string): number {
  if (Number.isNaN(a) || Number.isNaN(b)) return NaN;
  return asType(OPERATORS[operator]!(a, b, scalar !== 'int' && scalar !== 'uint'), scalar);
}

const MORE_FUNCTIONS: Record<string, (...operands: number[]) => number> = {
  rint: Math.round,
  powr: Math.pow,
  pown: Math.pow,
  recip: (x) => 1 / x,
  clz: Math.clz32,
};

export function apply(name: string, operands: readonly number[], scalar: string): number {
  const compute =
    FUNCTIONS.get(name) ?? (Object.hasOwn(MORE_FUNCTIONS, name) ? MORE_FUNCTIONS[name] : undefined);
  return compute && !operands.some(Number.isNaN) ? asType(compute(...operands), scalar) : NaN;
}

export function isTrue(operator: string, a: number, b: number, scalar: string): boolean {
  if (scalar === 'ulong' && a < 0 !== b < 0) [a, b] = [b, a];
  if (operator === '==' || operator === '!=') return (a === b) === (operator === '==');
  return a === b ? operator.length === 2 : a < b === operator.startsWith('<');
}

/** Stands in for a random number from 0 to 1. The ends come up often, since faults lie there. */
export function sample(name: string, offset: number): number {
  let hash = Math.imul(offset + 1, 0x9e3779b1);
  for (let i = 0; i < name.length; i++)
    hash = Math.imul(hash ^ (hash >>> 15) ^ name.charCodeAt(i), 0x85ebca6b);
  const even = ((hash ^ (hash >>> 13)) >>> 0) / 2 ** 32;
  return Math.min(Math.max(even * 1.125 - 0.0625, 1e-6), 1 - 1e-6);
}
