import { Cursor } from '../../../shared/c/cursor';
import { Document, type Section } from '../../../shared/c/document';
import { value } from '../../../shared/c/expressions';
import { endOf, indexBefore, isCode, tokenize, type Token } from '../../../shared/c/lexer';
import type { Node } from '../../../shared/c/tree';
import { nodesOf } from '../../../shared/c/walk';
import { BUILTINS } from '../../../shared/language/builtins';
import type { Query, Source } from '../../../shared/language/model';
import { BUILTIN_TYPES } from '../../../shared/types/builtin';
import { symbolsOf, type Found } from './symbols';

const KEPT_FILES = 500;
const documents = new Map<string, Document>();
const symbols = new WeakMap<Section, Found[]>();

function documentOf({ path, text }: Source): Document {
  if (documents.size > KEPT_FILES) documents.clear();
  const document = documents.get(path) ?? new Document();
  documents.set(path, document);
  document.update(text);
  return document;
}

function declaredIn(section: Section, path: string): Found[] {
  if (!symbols.has(section)) symbols.set(section, symbolsOf(section, path));
  return symbols.get(section)!;
}

/** What a source declares outside its functions. */
export function globalsOf(source: Source): Found[] {
  const globals: Found[] = [];
  for (const section of documentOf(source).sections) {
    for (const found of declaredIn(section, source.path)) if (!found.scope) globals.push(found);
  }
  return globals;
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

/** What can be seen from one place in a source. Positions count from the start of its section. */
export class Scene {
  readonly path: string;
  readonly section: Section;
  readonly offset: number;
  /** The comment, string or directive that the place is in. */
  readonly inside: Token | undefined;
  /** The code up to the place, with the whole of a word that touches it. */
  readonly before: Token[];
  /** The word that touches the place. It is the last of `before`. */
  readonly word: Token | undefined;
  /** That word, or the place, follows a dot or an arrow. */
  readonly isMember: boolean;
  /** Nearest first. */
  readonly visible: readonly Found[];

  constructor({ others = [], ...source }: Query) {
    const section = (this.section = documentOf(source).sectionAt(source.offset));
    const offset = (this.offset = source.offset - section.start);
    this.path = source.path;
    const last = indexBefore(section.tokens, offset + 1);
    let tokens = section.tokens.slice(Math.max(0, last - LOOK_BACK), last + 1);
    const holder = tokens.filter(({ start }) => start < offset).at(-1);
    const open = holder && !/.(?:\*\/|["'])$/.test(holder.text) ? 1 : 0;
    if (holder && offset < endOf(holder) + open && /comment|string|directive/.test(holder.kind)) {
      this.inside = holder;
    }
    if (this.inside?.kind === 'directive') {
      const { text, start } = this.inside;
      tokens = [...tokenize(text, { splitDirectives: true })]
        .map((token) => ({ ...token, start: token.start + start }))
        .filter((token) => token.start <= offset);
    }
    this.before = tokens.filter((t) => isCode(t) && (t.start < offset || t.kind === 'word'));
    const final = this.before.at(-1);
    this.word = final?.kind === 'word' && endOf(final) >= offset ? final : undefined;
    this.isMember = ['.', '->'].includes(this.before.at(this.word ? -2 : -1)?.text ?? '');

    const within = ({ scope }: Found) => scope && scope[0] <= offset && offset <= scope[1];
    const locals = declaredIn(section, source.path).filter(within).reverse();
    const globals = [source, ...others].flatMap(globalsOf);
    this.visible = locals.concat(globals.sort((a, b) => Number(!!a.forward) - Number(!!b.forward)));
  }

  lookUp(name: string): Found | undefined {
    const named = this.visible.filter((found) => found.name === name);
    return named.find(({ kind }) => kind !== 'struct') ?? named[0];
  }

  /** Follows typedefs and macros to a vector or a struct. */
  private resolve(from: Partial<Found> | undefined): Owner | undefined {
    for (let i = 0; from && i < MAX_ALIASES; i++) {
      if (from.fields) return { fields: from.fields };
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

  /** The expressions of the statement so far. Those that the place is in end after it. */
  get expressions(): Node[] {
    const stop: Token = { kind: 'symbol', text: ';', start: Infinity };
    const from = this.before.map(({ text }) => ';{}'.includes(text)).lastIndexOf(true) + 1;
    const tokens = this.before.slice(from).filter(({ text }) => text !== '__attribute__');
    return new Cursor([...tokens, stop]).items([], value).flatMap(nodesOf);
  }

  /** The vector or struct before the dot or the arrow. */
  get owner(): Owner | undefined {
    const end = endOf(this.before.at(-1)!);
    const member = this.expressions.find((node) => node.op === 'member' && node.end === end);
    return this.typeOf(member?.args[0]);
  }

  private typeOf(node?: Node): Owner | undefined {
    if (!node) return undefined;
    const { op, text, args } = node;
    if (op === 'cast') return this.resolve({ type: /(\w+)[ *]*$/.exec(text)?.[1] });
    if (op === 'member') {
      const owner = this.typeOf(args[0]);
      if (!owner) return undefined;
      if ('fields' in owner) return this.resolve(owner.fields.find(({ name }) => name === text));
      return this.resolve({ type: owner.scalar + swizzle(text, owner.width)?.length });
    }
    const named = this.lookUp(text) ?? { type: BUILTINS.get(text)?.signatures[0]?.split(' ')[0] };
    // Operators, and most built-ins, give the type of their operands.
    return this.resolve(named) ?? this.typeOf(op === 'index' ? args[0] : args.at(-1));
  }
}
