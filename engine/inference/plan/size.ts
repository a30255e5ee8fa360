import { evaluate, scopeOf } from '../../../shared/expression/compile';
import { derived, paramsOf, type Derived } from '../algebra/params';
import { nextId, of, type Polynomial, type Unknown } from '../algebra/polynomial';

interface Param extends Unknown {
  readonly size: Size;
}

/** A whole number of a launch that is being worked out: an argument, or the length of an axis. */
export class Size {
  /** In terms of other sizes. One that has none may become a param of the job. */
  definition?: Polynomial;
  /** Nothing in the kernel decides it, so it is as large as is affordable. */
  free = false;
  /** What it must be a multiple of. */
  granule = 1;
  reason = '';
  private param?: Param;

  constructor(
    public name: string,
    public value: number,
  ) {}

  get now(): Polynomial {
    if (this.definition) return current(this.definition);
    if (this.param?.value !== this.value)
      this.param = { id: nextId(), value: this.value, text: () => this.name, size: this };
    return of(this.param);
  }

  /** Refuses what would define it by itself. */
  define(as: Polynomial, reason: string): boolean {
    if (sizesIn(current(as)).includes(this)) return false;
    [this.definition, this.reason, this.free] = [as, reason, false];
    return true;
  }

  settle(value: number, reason: string): void {
    [this.value, this.reason, this.free] = [value, reason, false];
  }
}

/** A polynomial from earlier, with the sizes as they are by now. */
export function current(x: Polynomial): Polynomial {
  return x.with((unknown) => {
    if ('size' in unknown) return (unknown as Param).size.now;
    if (!('operands' in unknown)) return undefined;
    const { write, operands: before } = unknown as Derived;
    const operands = before.map(current);
    if (operands.every(({ key }, i) => key === before[i]!.key)) return undefined;
    const text = write(...operands.map(({ value }) => `(${value})`));
    return derived(evaluate(text, scopeOf({})), operands, write);
  });
}

export const sizeOfParam = (param: Unknown): Size | undefined => (param as Partial<Param>).size;

export const sizesIn = (x: Polynomial): Size[] => [
  ...new Set(paramsOf(x).flatMap((param) => sizeOfParam(param) ?? [])),
];

/** The sizes that it grows with. */
export const risingIn = (x: Polynomial): Size[] =>
  sizesIn(x.where(({ coefficient }) => coefficient > 0)).filter((size) => !dividesIn(x, size));

export const dividesIn = (x: Polynomial, size: Size): boolean =>
  x.terms.some(({ factors }) =>
    factors.some(([param, power]) => power < 0 && sizeOfParam(param) === size),
  );

/** The value of `size` at which `x` comes to `wanted`, if `x` is linear in it. */
export function solve(x: Polynomial, size: Size, wanted: Polynomial): Polynomial | undefined {
  const param = x.unknowns.find((unknown) => sizeOfParam(unknown) === size);
  if (!param) return undefined;
  const { slope, rest } = x.split(param);
  const isLinear = slope.value! > 0 && ![slope, rest, wanted].flatMap(sizesIn).includes(size);
  return isLinear ? wanted.minus(rest).over(slope) : undefined;
}
