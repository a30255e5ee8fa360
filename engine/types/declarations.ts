import { closerOf, splitAtCommas } from '../../shared/c/tokens';
import { builtinType } from '../../shared/types/builtin';

/** What a type is made of, as far as names go. Sizes and offsets are the compiler's to give. */
export type Outline = { readonly name: string } & (
  | { readonly kind: 'leaf'; readonly base: string }
  | { readonly kind: 'enum'; readonly constants: readonly string[] }
  | { readonly kind: 'pointer'; readonly to: Outline }
  | { readonly kind: 'array'; readonly element: Outline }
  | { readonly kind: 'struct'; readonly members: readonly Member[] }
  | { readonly kind: 'opaque' }
);

export interface Member {
  readonly name: string;
  readonly outline: Outline;
}

const QUALIFIER =
  /^(?:(?:__)?(?:global|local|constant|private|generic|restrict|read_only|write_only|read_write)|const|volatile|static|extern|typedef|__extension__)$/;
const BASIC = /^(?:(?:un)?signed|char|short|int|long)$/;
const MAX_NESTING = 64;

const isName = (token = '') => /^[A-Za-z_$]/.test(token);
const isTagWord = (token = '') => /^(struct|union|enum)$/.test(token);

/** The index of the `{` of each function's body, and of its `}`. */
function* bodiesOf(tokens: readonly string[]): Generator<[number, number]> {
  for (let i = 0; i < tokens.length; i++) {
    if (tokens[i] === '__attribute__') i = closerOf(tokens, i + 1);
    else if (tokens[i] === '{') i = closerOf(tokens, i);
    else if (tokens[i] === '(' && tokens[(i = closerOf(tokens, i)) + 1] === '{') {
      yield [i + 1, (i = closerOf(tokens, i + 1))];
    }
  }
}

/** The tokens at file scope. A function is left as its prototype. */
export function withoutBodies(tokens: readonly string[]): string[] {
  const parts: (readonly string[])[] = [];
  let from = 0;
  for (const [open, close] of bodiesOf(tokens)) {
    parts.push(tokens.slice(from, open), [';']);
    from = close + 1;
  }
  return [...parts, tokens.slice(from)].flat();
}

function statementsOf(tokens: readonly string[]): string[][] {
  const statements: string[][] = [];
  for (let i = 0, from = 0; i < tokens.length; i++) {
    if (tokens[i] === '{') i = closerOf(tokens, i);
    if (tokens[i] !== ';') continue;
    if (i > from) statements.push(tokens.slice(from, i));
    from = i + 1;
  }
  return statements;
}

/** The typedefs, structs, unions and enums at file scope of a source that compiles. */
export class Declarations {
  /** Under `real`, `struct Body` or `enum Mode`. */
  private readonly outlines = new Map<string, Outline>();

  constructor(tokens: readonly string[]) {
    for (const statement of statementsOf(withoutBodies(tokens))) {
      const members = this.declaration(statement, 0);
      if (!statement.includes('typedef')) continue;
      for (const { name, outline } of members ?? []) this.outlines.set(name, { ...outline, name });
    }
  }

  get names(): string[] {
    return [...this.outlines.keys()];
  }

  /** The outline of a type's name, such as `struct Body` or `float[4]`. */
  outline(spelling: readonly string[]): Outline {
    const bracket = spelling.includes('[') ? spelling.indexOf('[') : spelling.length;
    const declared = [...spelling.slice(0, bracket), '$', ...spelling.slice(bracket)];
    return this.declaration(declared, 0)?.[0]?.outline ?? { kind: 'opaque', name: '' };
  }

  /** A typedef may come before the struct that it names. */
  complete(outline: Outline): Outline {
    const later = outline.kind === 'leaf' && this.outlines.get(outline.base);
    return later ? { ...later, name: outline.name } : outline;
  }

  /** Nothing if some part of it can't be read. */
  private declaration(statement: readonly string[], depth: number): Member[] | undefined {
    const tokens = statement.filter((token) => !QUALIFIER.test(token));
    const [base, end] = this.specifier(tokens, depth);
    // The members of a struct or union that has no name count as the outer one's.
    if (end >= tokens.length)
      return base.kind === 'struct' && !base.name ? [...base.members] : undefined;
    const members = splitAtCommas(tokens.slice(end)).map((part) => declarator(part, base));
    return members.every((member) => !!member) ? members : undefined;
  }

  private specifier(tokens: readonly string[], depth: number): [Outline, number] {
    const named = (name: string): Outline =>
      this.outlines.get(name) ?? { kind: 'leaf', name, base: name };
    const [first = ''] = tokens;
    if (!isTagWord(first)) {
      const end = Math.max(
        1,
        tokens.findIndex((token) => !BASIC.test(token)),
      );
      const words = tokens.slice(0, end).join(' ');
      return [named(builtinType(words)?.name ?? words), end];
    }
    const open = isName(tokens[1]) ? 2 : 1;
    const name = open === 2 ? `${first} ${tokens[1]}` : '';
    if (tokens[open] !== '{') return [named(name), open];
    const close = closerOf(tokens, open);
    const outline = this.definition(first, name, tokens.slice(open + 1, close), depth);
    if (name) this.outlines.set(name, outline);
    return [name || close + 1 >= tokens.length ? outline : { ...outline, name: first }, close + 1];
  }

  private definition(word: string, name: string, body: string[], depth: number): Outline {
    if (word === 'enum') {
      return {
        kind: 'enum',
        name,
        constants: splitAtCommas(body).flatMap((item) => item[0] ?? []),
      };
    }
    if (depth > MAX_NESTING) return { kind: 'opaque', name };
    const lists = statementsOf(body).map((statement) => this.declaration(statement, depth + 1));
    const members = lists.flatMap((list) => list ?? []);
    const read = members.length > 0 && !lists.includes(undefined);
    return read ? { kind: 'struct', name, members } : { kind: 'opaque', name };
  }
}

/** Reads `x`, `*next`, `m[4][4]` or `(*rows)[3]`. */
function declarator(tokens: readonly string[], base: Outline): Member | undefined {
  let [outline, at] = [base, 0];
  for (; tokens[at] === '*'; at++) {
    outline = { kind: 'pointer', name: `${outline.name}*`, to: outline };
  }
  const end = tokens[at] === '(' ? closerOf(tokens, at) : at;
  for (let i = end + 1; i < tokens.length; i = closerOf(tokens, i) + 1) {
    if (tokens[i] !== '[') return undefined;
    outline = { kind: 'array', name: '', element: outline };
  }
  if (end > at) return declarator(tokens.slice(at + 1, end), outline);
  return isName(tokens[at]) ? { name: tokens[at]!, outline } : undefined;
}
