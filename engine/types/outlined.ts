import { functionsOf, tokensOf } from '../../shared/c/tokens';
import { builtinType } from '../../shared/types/builtin';
import type { ClType } from '../../shared/types/model';
import { Declarations, withoutBodies, type Outline } from './declarations';
import { activeText, type MarkedSource } from './preprocess';

/** Keeps anything but the name of a type out of the probe's text. */
const TYPE_NAME = /^[A-Za-z_][\w ]*(\[\d+\])*$/;
/** Types that the compiler declares, whose size depends on the device. */
const DEVICE_TYPES = /^(bool|size_t|ptrdiff_t|u?intptr_t)$/;

/** What a source says of its types, with one choice of its `#if` branches. */
export class OutlinedSource {
  readonly declarations: Declarations;
  readonly guessed: boolean;
  private readonly text: string;
  private readonly tokens: readonly string[];
  private readonly macros: string;

  constructor(source: MarkedSource, taken?: ReadonlySet<number>) {
    ({ text: this.text, guessed: this.guessed } = activeText(source, taken));
    this.tokens = tokensOf(this.text);
    this.declarations = new Declarations(this.tokens);
    this.macros = (this.text.match(/^[ \t\uFEFF]*#.*/gm) ?? []).join('\n');
  }

  get functions() {
    return functionsOf(this.tokens);
  }

  /** All that a layout can depend on. It stays the same while only functions' bodies are edited. */
  get fingerprint(): string {
    if (/pragma\s+pack/.test(this.text)) return this.text;
    return withoutBodies(tokensOf(this.text, { attributes: true })).join(' ');
  }

  /** How to name the type to the compiler, and its outline. Nothing if the source has no such type. */
  lookUp(name: string): { spelling: string; outline: Outline } | undefined {
    if (!TYPE_NAME.test(name)) return undefined;
    for (const spelling of [name, `struct ${name}`, `union ${name}`, `enum ${name}`]) {
      const outline = this.declarations.complete(this.declarations.outline(this.expand(spelling)));
      if (this.hasLayout(outline)) return { spelling, outline };
    }
    return undefined;
  }

  /** The type that a macro such as `real` stands for, where no compiler is needed to tell. */
  builtinBehind(name: string): ClType | undefined {
    const certain = !this.guessed && TYPE_NAME.test(name);
    const type = certain ? builtinType(this.expand(name).join(' ')) : undefined;
    return type && { ...type, name };
  }

  private expand(spelling: string): string[] {
    return tokensOf(`${this.macros}\n${spelling}`);
  }

  private hasLayout(given: Outline): boolean {
    const outline = this.declarations.complete(given);
    if (outline.kind === 'pointer') return this.hasLayout(outline.to);
    if (outline.kind === 'array') return this.hasLayout(outline.element);
    if (outline.kind !== 'leaf') return !!outline.name;
    return !!builtinType(outline.base) || DEVICE_TYPES.test(outline.base);
  }
}
