export type Thunk = () => number;

const WORD = 2 ** 32;

/** JavaScript's bit operators see 32 bits, so apply one to each word. */
function wide(operator: (a: number, b: number) => number) {
  const apply = (a: number, b: number): number => {
    if ((a | 0) === a && (b | 0) === b) return operator(a, b);
    if (!Number.isFinite(a + b)) return NaN;
    return apply(Math.floor(a / WORD), Math.floor(b / WORD)) * WORD + (operator(a, b) >>> 0);
  };
  return (a: Thunk, b: Thunk): Thunk =>
    () =>
      apply(Math.trunc(a()), Math.trunc(b()));
}

// Each operator has a closure of its own, so that the compiler can specialise it. As in C, only
// zero is false.
export const BINARY: Readonly<Record<string, (a: Thunk, b: Thunk) => Thunk>> = {
  '+': (a, b) => () => a() + b(),
  '-': (a, b) => () => a() - b(),
  '*': (a, b) => () => a() * b(),
  '/': (a, b) => () => a() / b(),
  '%': (a, b) => () => a() % b(),
  '**': (a, b) => () => a() ** b(),
  '<': (a, b) => () => +(a() < b()),
  '>': (a, b) => () => +(a() > b()),
  '<=': (a, b) => () => +(a() <= b()),
  '>=': (a, b) => () => +(a() >= b()),
  '==': (a, b) => () => +(a() === b()),
  '!=': (a, b) => () => +(a() !== b()),
  '&&': (a, b) => () => +(a() !== 0 && b() !== 0),
  '||': (a, b) => () => +(a() !== 0 || b() !== 0),
  '&': wide((a, b) => a & b),
  '|': wide((a, b) => a | b),
  '^': wide((a, b) => a ^ b),
  '<<': (a, b) => () => Math.trunc(a()) * 2 ** Math.trunc(b()),
  '>>': (a, b) => () => Math.floor(Math.trunc(a()) / 2 ** Math.trunc(b())),
};

export const UNARY: Readonly<Record<string, (a: Thunk) => Thunk>> = {
  '+': (a) => a,
  '-': (a) => () => -a(),
  '!': (a) => () => +(a() === 0),
  '~': (a) => () => -Math.trunc(a()) - 1,
};
