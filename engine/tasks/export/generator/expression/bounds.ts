import type { Facts } from './term';

export type Bounds = readonly [low: number, high: number];

export const UNBOUNDED: Bounds = [-Infinity, Infinity];
const EXACT: Bounds = [-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER];

const spanning = (values: number[]): Bounds =>
  values.some(Number.isNaN) ? UNBOUNDED : [Math.min(...values), Math.max(...values)];

/** For an operation that rises or falls with each operand. */
const corners = (f: (a: number, b: number) => number) => (a: Facts, b: Facts) =>
  spanning([f(a.low, b.low), f(a.low, b.high), f(a.high, b.low), f(a.high, b.high)]);

export const magnitude = ({ low, high }: Facts): number => Math.max(-low, high);
export const mayBeZero = ({ low, high }: Facts): boolean => low <= 0 && high >= 0;

/** Doubles hold every integer in them. */
export const isExact = ([low, high]: Bounds): boolean => low >= EXACT[0] && high <= EXACT[1];

function eitherBit(a: Facts, b: Facts): Bounds {
  const most = Math.min(EXACT[1], 2 * Math.max(magnitude(a), magnitude(b)));
  return [a.low >= 0 && b.low >= 0 ? 0 : -most, most];
}

/** The least and the greatest result of an operation on two values. */
export const BOUNDS = {
  '+': corners((a, b) => a + b),
  '-': corners((a, b) => a - b),
  '*': corners((a, b) => a * b),
  '/': (a, b) => (mayBeZero(b) ? UNBOUNDED : corners((x, y) => x / y)(a, b)),
  '%': (a, b) => [a.low < 0 ? 1 - magnitude(b) : 0, magnitude(b) - 1],
  '<<': corners((a, b) => a * 2 ** b),
  '>>': corners((a, b) => Math.floor(a / 2 ** b)),
  '&': (a, b) => {
    const masks = [a, b].filter(({ low }) => low >= 0).map(({ high }) => high);
    return masks.length ? [0, Math.min(...masks)] : eitherBit(a, b);
  },
  '|': eitherBit,
  '^': eitherBit,
  min: corners(Math.min),
  max: corners(Math.max),
  either: (a, b) => spanning([a.low, a.high, b.low, b.high]),
} satisfies Record<string, (a: Facts, b: Facts) => Bounds>;
