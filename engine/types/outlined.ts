import { QUALIFIER } from '../../shared/c/cursor';
import type { Expander } from '../../shared/c/macros';
import { parse } from '../../shared/c/statements';
import type { Declarator, Type } from '../../shared/c/tree';
import { baseOf, functionsOf, isDeclarator, nodesOf, type Functions } from '../../shared/c/walk';
import { builtinType } from '../../shared/types/builtin';
import type { ClType } from '../../shared/types/model';
import { preprocess, type MarkedSource } from './preprocess';

/** Keeps anything but the name of a type out of the probe's text. */
const TYPE_NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$ ]*(\[\d+\])*$/u;
/** Types that the compiler declares, whose size depends on the device. */
const DEVICE_TYPES = /^(bool|size_t|ptrdiff_t|u?intptr_t)$/;

/** What a source says of its types, with one choice of its `#if` branches. */
export class OutlinedSource {
  /** Those at file scope, under `real`, `struct Body` or `enum Mode`. */
  readonly types = new Map<string, Type>();
  readonly functions: Functions;
  readonly guessed: boolean;
  /** All that a layout can depend on. It stays the same while only functions' bodies are edited. */
  readonly fingerprint: string;
  private readonly expander: Expander;

  constructor(source: MarkedSource, taken?: ReadonlySet<number>) {
    ({ expander: this.expander, guessed: this.guessed } = preprocess(source, taken));
    const text = this.expander.finish();
    const tree = parse(text);
    this.functions = functionsOf(tree);
    for (const { op, args } of tree.args) if (op !== 'block') this.learn(args.filter(isDeclarator));
    const bodies = tree.args.flatMap(({ op, args }) => (op === 'function' ? args[1]! : []));
    const rest = [{ end: 0 }, ...bodies].map(({ end }, i) => text.slice(end, bodies[i]?.start));
    this.fingerprint = /pragma\s+pack/.test(text) ? text : rest.join(';');
  }

  /** Follows typedefs. One may come before the struct that it names. */
  resolve(type: Type): Type {
    for (let i = 0; i < this.types.size && type.kind === 'named'; i++) {
      const next = this.types.get(type.name);
      if (!next) break;
      type = next;
    }
    return type;
  }

  /** How to name the type to the compiler, and the type. Nothing if the source has no such type. */
  lookUp(name: string): { spelling: string; type: Type } | undefined {
    if (!TYPE_NAME.test(name)) return undefined;
    for (const spelling of [name, `struct ${name}`, `union ${name}`, `enum ${name}`]) {
      this.expander.read(`typedef ${spelling};`);
      const declared = nodesOf(parse(this.expander.finish())).find(isDeclarator);
      if (!declared || declared.text) continue;
      const { type, qualifiers } = declared;
      const isType = qualifiers.every((word) => QUALIFIER.test(word));
      if (isType && this.hasLayout(type)) return { spelling, type };
    }
    return undefined;
  }

  /** The type that a macro such as `real` stands for, where no compiler is needed to tell. */
  builtinBehind(name: string): ClType | undefined {
    const type = this.guessed ? undefined : builtinType(this.lookUp(name)?.type.name ?? '');
    return type && { ...type, name };
  }

  private learn(declarators: readonly Declarator[]): void {
    for (const base of new Set(declarators.map(({ type }) => baseOf(type)))) {
      if (!('members' in base)) continue;
      this.learn(base.members);
      if (base.tag) this.types.set(base.name, base);
    }
    for (const { text, type, qualifiers } of declarators) {
      if (qualifiers.includes('typedef') && text && baseOf(type).name !== text)
        this.types.set(text, type);
    }
  }

  private hasLayout(given: Type): boolean {
    const type = this.resolve(baseOf(given));
    if ('of' in type) return this.hasLayout(type);
    return type.kind !== 'named' || !!builtinType(type.name) || DEVICE_TYPES.test(type.name);
  }
}
