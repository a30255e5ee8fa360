import { builtinType } from '../../types/builtin';
import { isInteger } from '../../types/scalars';

/** What is known of a value: the least and the most it can be, over all work-items. */
export interface Range {
  readonly low: number;
  readonly high: number;
  /** Floating point, so division keeps the fraction. */
  readonly real?: boolean;
  /** It is the global id on this axis, give or take an offset. */
  readonly axis?: number;
  /** It is this argument of the kernel, give or take an offset. */
  readonly argument?: string;
  /** It points into this memory, `step` bytes an element; `low` and `high` are then in bytes. */
  readonly pointer?: { readonly memory: string; readonly step: number };
}

export const ANY: Range = { low: -Infinity, high: Infinity };
export const exactly = (value: number): Range => ({ low: value, high: value });
export const below = (count: number): Range => ({ low: 0, high: count - 1 });
export const isExact = (range: Range): boolean => range.low === range.high;

export const union = (a: Range, b: Range): Range =>
  a === b ? a : { ...b, ...a, low: Math.min(a.low, b.low), high: Math.max(a.high, b.high) };

export const truncated = (a: Range): Range =>
  a.real ? { low: Math.trunc(a.low), high: Math.trunc(a.high) } : a;

/** For a function whose extremes lie at the extremes of its operands. */
function corners(a: Range, b: Range, f: (a: number, b: number) => number): Range {
  const values = [f(a.low, b.low), f(a.low, b.high), f(a.high, b.low), f(a.high, b.high)];
  if (values.some(Number.isNaN)) return ANY;
  return { low: Math.min(...values), high: Math.max(...values), real: a.real || b.real };
}

const times = (a: Range, b: Range) => corners(a, b, (x, y) => (x && y ? x * y : 0));
const negated = (a: Range): Range => times(a, exactly(-1));

function sum(a: Range, b: Range): Range {
  if (b.pointer && !a.pointer) return sum(b, a);
  if (b.pointer) return ANY;
  const { low, high } = a.pointer ? times(b, exactly(a.pointer.step)) : b;
  const kept = a.pointer || isExact(b) ? a : {};
  return { ...kept, low: a.low + low, high: a.high + high, real: a.real || b.real };
}

function quotient(a: Range, b: Range): Range {
  if (b.low <= 0 && b.high >= 0) return ANY;
  return corners(a, b, (x, y) => (a.real || b.real ? x / y : Math.trunc(x / y)));
}

function bits(a: Range, b: Range): Range {
  if (a.low < 0 || b.low < 0) return ANY;
  return below(2 ** Math.ceil(Math.log2(Math.max(a.high, b.high) + 1)));
}

const maskOf = (a: Range) => (a.low >= 0 ? a.high : Infinity);

export const OPERATORS = new Map<string, (a: Range, b: Range) => Range>([
  ['+', sum],
  ['-', (a, b) => sum(a, negated(b))],
  ['*', times],
  ['/', quotient],
  ['%', (a, b) => below(Math.min(maskOf(a) + 1, b.high))],
  ['<<', (a, b) => corners(a, b, (x, y) => x * 2 ** y)],
  ['>>', (a, b) => corners(a, b, (x, y) => Math.floor(x / 2 ** y))],
  ['&', (a, b) => below(Math.min(maskOf(a), maskOf(b)) + 1)],
  ['|', bits],
  ['^', bits],
  [',', (_, b) => b],
  ['u+', (a) => a],
  ['u-', negated],
  ...['<', '>', '<=', '>=', '==', '!=', '&&', '||', 'u!'].map(
    (op) => [op, () => below(2)] as const,
  ),
]);

const least = (a: Range, b: Range) => corners(a, b, Math.min);
const most = (a: Range, b: Range) => corners(a, b, Math.max);

export const BUILTINS = new Map<string, (a: Range, b: Range, c: Range) => Range>([
  ['min', least],
  ['max', most],
  ['fmin', least],
  ['fmax', most],
  ['clamp', (a, low, high) => least(most(a, low), high)],
  ['abs', (a) => most(exactly(0), union(a, negated(a)))],
  ['floor', (a) => corners(a, a, Math.floor)],
  ['mul24', times],
  ['mad24', (a, b, c) => sum(times(a, b), c)],
  ['select', union],
]);

/** What is left of `a` where `a op b` holds. */
export function narrowed(a: Range, op: string, b: Range): Range {
  const gap = a.real || b.real ? 0 : 1;
  let { low, high } = a;
  if (op === '<' || op === '<=' || op === '==')
    high = Math.min(high, b.high - (op === '<' ? gap : 0));
  if (op === '>' || op === '>=' || op === '==') low = Math.max(low, b.low + (op === '>' ? gap : 0));
  if (op === '!=' && isExact(b) && b.low === low) low += gap;
  if (op === '!=' && isExact(b) && b.low === high) high -= gap;
  return low <= high && !a.pointer ? { ...a, low, high } : a;
}

export function converted(value: Range, spelling: string): Range {
  const words = spelling.split(' ').filter((word) => builtinType(word));
  const type = builtinType(words.join(' '));
  if (value.pointer) {
    return { ...value, pointer: { ...value.pointer, step: type?.size ?? value.pointer.step } };
  }
  return type && !isInteger(type.scalar) ? { ...value, real: true } : truncated(value);
}

/** A variable that a loop changes can be anywhere in the direction in which it moves. */
export function widened(range: Range, op: string): Range {
  if (['+=', '*=', '<<='].includes(op)) return { ...range, high: Infinity };
  if (['/=', '>>='].includes(op)) return { ...range, low: Math.min(range.low, 0) };
  return op === '-=' ? { ...range, low: -Infinity } : { ...ANY, pointer: range.pointer };
}
