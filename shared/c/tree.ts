import type { Token } from './lexer';

export type Span = readonly [start: number, end: number];

/**
 * `op` is an operator as C spells it, with `u` before a unary one, or one of these:
 * - number, string, name, type, call, index, member, cast, initializer. `++x` is read as `x += 1`,
 *   and `p->x` as `(*p).x`.
 * - block, if (test, then, else), loop and do (test, body, step), case, return, jump. A `switch` is
 *   an `if`, and a `for` is a block of its first statement and a loop.
 * - declaration (its declarators), declarator, function (declarator, body).
 * - empty, where C lets something be left out, and unread, where the parser could not follow.
 */
export interface Node {
  readonly op: string;
  readonly args: readonly Node[];
  readonly start: number;
  readonly end: number;
  /** The literal, the type of a cast, or the name of the variable, member or function. */
  readonly text: string;
}

/** One declared name, which may be empty. It holds its initial value, then an array's lengths. */
export interface Declarator extends Node {
  /** Of the name. */
  readonly offset: number;
  readonly type: Type;
  /** The words beside the type, such as `const`, `__global`, `typedef` or an unexpanded macro. */
  readonly qualifiers: readonly string[];
  readonly parameters: readonly Declarator[] | false;
  /** In `float a, *b = 0`, where `float` and `*b` stand. */
  readonly written: readonly [shared: Span, own: Span];
}

/** `name` is such as `real`, `uint`, `struct Body`, `struct` or `int*`. An array has none. */
export type Type = { readonly name: string } & (
  | { readonly kind: 'named' }
  | { readonly kind: 'pointer' | 'array'; readonly of: Type }
  | {
      readonly kind: 'struct' | 'enum';
      readonly tag?: Token;
      readonly span: Span;
      /** Those of a nameless struct or union inside it count as its own. */
      readonly members: readonly Declarator[];
      /** Some of its body could not be read. */
      readonly partial: boolean;
    }
);
