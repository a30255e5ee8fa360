import { endOf, indexBefore, isCode, tokenize, type Token } from '../../../shared/c/lexer';
import { BUILTINS } from '../../../shared/language/builtins';
import type { Declared, Query, Source } from '../../../shared/language/model';
import { BUILTIN_TYPES } from '../../../shared/types/builtin';
import { declarationsOf } from './declarations';

export interface Parsed extends Source {
  readonly tokens: readonly Token[];
  readonly declarations: readonly Declared[];
}

const KEPT_FILES = 500;
const cache = new Map<string, Parsed>();

export function parse({ path, text }: Source): Parsed {
  let parsed = cache.get(path);
  if (parsed?.text !== text) {
    if (cache.size >= KEPT_FILES) cache.clear();
    const tokens = tokenize(text);
    cache.set(path, (parsed = { path, text, tokens, declarations: declarationsOf(tokens) }));
  }
  return parsed;
}

/** A declaration, and the file that has it. */
export interface Found extends Declared {
  readonly file: Parsed;
}

/** What stands before a dot. */
export type Owner =
  { readonly fields: readonly Found[] } | { readonly scalar: string; readonly width: number };

/** As far back as one statement could reach. */
const LOOK_BACK = 2000;
const MAX_ALIASES = 20;

/** The components that a swizzle such as `xy`, `s03` or `lo` picks from a vector. */
export function swizzle(name: string, width: number): number[] | undefined {
  const all = Array.from({ length: width === 3 ? 4 : width }, (_, i) => i);
  const halves = new Map([
    ['lo', all.slice(0, all.length / 2)],
    ['hi', all.slice(all.length / 2)],
    ['even', all.filter((i) => i % 2 === 0)],
    ['odd', all.filter((i) => i % 2 === 1)],
  ]);
  const letters = ['xyzw', 'rgba'].find((set) => [...name].every((c) => set.includes(c)));
  const picked = letters
    ? [...name].map((letter) => letters.indexOf(letter))
    : /^s[\da-f]+$/i.test(name) && [...name.slice(1)].map((digit) => parseInt(digit, 16));
  return halves.get(name) ?? (picked && picked.every((i) => i < width) ? picked : undefined);
}

/** What can be seen from one place in a source. */
export class Scene {
  readonly file: Parsed;
  /** The comment, string or directive that the place is in. */
  readonly inside: Token | undefined;
  /** The code up to the place, with the whole of a word that touches it. */
  readonly before: Token[];
  /** The word that touches the place. It is the last of `before`. */
  readonly word: Token | undefined;
  /** Nearest first. */
  readonly visible: readonly Found[];

  constructor({ offset, others = [], ...source }: Query) {
    const file = (this.file = parse(source));
    const last = indexBefore(file.tokens, offset + 1);
    let tokens = file.tokens.slice(Math.max(0, last - LOOK_BACK), last + 1);
    const holder = tokens.filter(({ start }) => start < offset).at(-1);
    const open = holder && !/.(?:\*\/|["'])$/.test(holder.text) ? 1 : 0;
    if (holder && offset < endOf(holder) + open && /comment|string|directive/.test(holder.kind)) {
      this.inside = holder;
    }
    if (this.inside?.kind === 'directive') {
      const { text, start } = this.inside;
      tokens = tokenize(text, { splitDirectives: true })
        .map((token) => ({ ...token, start: token.start + start }))
        .filter((token) => token.start <= offset);
    }
    this.before = tokens.filter((t) => isCode(t) && (t.start < offset || t.kind === 'word'));
    const final = this.before.at(-1);
    this.word = final?.kind === 'word' && endOf(final) >= offset ? final : undefined;

    const within = ({ scope }: Declared) => scope && scope[0] <= offset && offset <= scope[1];
    const locals = file.declarations.filter(within).reverse();
    const globals = [file, ...others.map(parse)].flatMap((other) =>
      other.declarations.filter(({ scope }) => !scope).map((found) => ({ ...found, file: other })),
    );
    this.visible = [
      ...locals.map((found) => ({ ...found, file })),
      ...globals.sort((a, b) => Number(!!a.forward) - Number(!!b.forward)),
    ];
  }

  lookUp(name: string): Found | undefined {
    const named = this.visible.filter((found) => found.name === name);
    return named.find(({ kind }) => kind !== 'struct') ?? named[0];
  }

  /** Follows typedefs and macros to a vector or a struct. */
  private resolve(from: Partial<Found> | undefined): Owner | undefined {
    for (let i = 0; from && i < MAX_ALIASES; i++) {
      const { fields, file } = from;
      if (fields && file) return { fields: fields.map((field) => ({ ...field, file })) };
      const type: string | undefined =
        from.kind === 'macro' ? /^#define \w+\s+(\w+)$/.exec(from.signature!)?.[1] : from.type;
      if (!type) return undefined;
      if (/^gentype\d/.test(type)) return { scalar: 'gentype', width: Number(type.slice(7)) };
      const builtin = BUILTIN_TYPES.get(type);
      if (builtin) return builtin.kind === 'vector' ? builtin : undefined;
      from = type.includes(' ')
        ? this.visible.find((found) => found.kind === 'struct' && found.type === type)
        : this.lookUp(type);
    }
    return undefined;
  }

  /** Whether `before[i]` follows a dot or an arrow. */
  isMember(i: number): boolean {
    return ['.', '->'].includes(this.before[i - 1]?.text ?? '');
  }

  /** The index of the bracket that `before[i]` closes. */
  openerOf(i: number): number {
    for (let depth = 0; i >= 0; i--) {
      if (')]'.includes(this.before[i]!.text)) depth++;
      if ('(['.includes(this.before[i]!.text) && --depth === 0) break;
    }
    return i;
  }

  /** The vector or struct that the expression ending at `before[i]` gives. */
  ownerAt(i: number): Owner | undefined {
    const token = this.before[i];
    if (!token) return undefined;
    if (token.text === ']') return this.ownerAt(this.openerOf(i) - 1);
    if (token.text === ')') {
      const open = this.openerOf(i);
      const callee = this.before[open - 1];
      if (callee?.text === ')') return this.resolve({ type: this.before[open - 2]?.text });
      const called = callee?.kind === 'word' && callee.text !== 'return' ? callee.text : '';
      const result = this.resolve(
        this.lookUp(called) ?? { type: BUILTINS.get(called)?.signatures[0]?.split(' ')[0] },
      );
      // Brackets, and most built-ins, give what is in them.
      return result ?? this.ownerAt(i - 1);
    }
    if (!this.isMember(i)) return this.resolve(this.lookUp(token.text));
    const owner = this.ownerAt(i - 2);
    if (!owner) return undefined;
    if ('fields' in owner) return this.resolve(owner.fields.find((f) => f.name === token.text));
    return this.resolve({ type: owner.scalar + swizzle(token.text, owner.width)?.length });
  }
}
