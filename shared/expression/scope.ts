/** The names that an expression can use. */
export interface Scope {
  /** A plain number is a constant and gets folded. A function is read at each evaluation. */
  value(name: string): number | (() => number) | undefined;
  /** Reads a buffer. `lane` is empty for a scalar, and `where.y` for `p[i].where.y`. */
  element?(buffer: string, lane: string): ((index: number) => number) | undefined;
  /** For suggestions. */
  names(): Iterable<string>;
}

export function scopeOf(values: Record<string, number | (() => number)>, parent?: Scope): Scope {
  return {
    value: (name) => (Object.hasOwn(values, name) ? values[name] : parent?.value(name)),
    element: parent?.element?.bind(parent),
    names: () => [...Object.keys(values), ...(parent?.names() ?? [])],
  };
}
