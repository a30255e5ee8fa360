import type { AddressSpace, Qualifiers, Shape, Type } from './tree';

export type { AddressSpace, Type };

const SCALAR = /^(?:u?(?:char|short|int|long)|half|float|double|bool)$/;
const SPACE = /\b__(global|local|constant|private|generic)\b/;
const QUALIFIER = new RegExp(
  `${SPACE.source}|\\b(?:const|volatile|restrict|signed|__(?:read|write)_(?:only|write))\\b`,
  'g',
);
const VECTOR = /__attribute__\(\(ext_vector_type\((\d+)\)\)\)/;
const UNNAMED = /\((?:unnamed|anonymous)[^()]*? at (.*?:\d+:\d+)\)/g;

function qualifiersIn(text: string): Qualifiers {
  const space = SPACE.exec(text)?.[1] as AddressSpace | undefined;
  return {
    ...(space && { space }),
    ...(/\bconst\b/.test(text) && { const: true }),
    ...(/\bvolatile\b/.test(text) && { volatile: true }),
  };
}

function qualified(type: Type, qualifiers: Qualifiers): Type {
  const element = type.kind === 'array' && { element: qualified(type.element, qualifiers) };
  return { ...type, ...element, ...qualifiers } as Type;
}

/** What Clang calls a struct with no name, in a form that holds no bracket. */
export const unnamedAt = (place: string): string => `unnamed_${place.replace(/\W/g, '_')}`;

/** Reads types as Clang prints them. It is told each typedef and struct, in the program's order. */
export class TypeReader {
  private readonly named = new Map<string, Type>();
  private readonly read = new Map<string, Type>();

  define(name: string, type: Type): void {
    if (this.named.has(name) || type.kind === 'record') this.read.clear();
    this.named.set(name, type);
  }

  /** Gives the function that ends the scope, and with it the names defined inside. */
  scopeOf(name: string): () => void {
    const outer = this.named.get(name);
    return () => outer && this.define(name, outer);
  }

  of(text: string): Type {
    let type = this.read.get(text);
    if (!type) this.read.set(text, (type = { ...this.parse(text), text }));
    return type;
  }

  private parse(printed: string): Type {
    const text = printed
      .replace(UNNAMED, (_, place: string) => unnamedAt(place))
      .replace(new RegExp(VECTOR, 'g'), ' @$1 ')
      .replace(/__attribute__\(\((?:[^()]|\([^()]*\))*\)\)/g, '');
    const [, base, declarator] = /^([^*[(]*)(.*)$/s.exec(text)!;
    return declared(this.base(base!.trim()), declarator!);
  }

  private base(text: string): Type {
    const [, words, lanes] = /^(.*?)(?:@(\d+).*)?$/s.exec(text)!;
    const spelt = words!.replace(QUALIFIER, '').trim().replace(/\s+/g, ' ');
    const name = spelt.replace(/^unsigned ?/, 'u').replace(/^_Bool$/, 'bool');
    const tag = /^(struct|union|enum) (?:.*::)?(\w+)$/.exec(spelt);
    const shape: Shape =
      this.named.get(tag ? `${tag[1]} ${tag[2]}` : spelt) ??
      (tag?.[1] === 'enum'
        ? { kind: 'scalar', name: 'int' }
        : tag
          ? { kind: 'record', name: tag[2]! }
          : SCALAR.test(name)
            ? { kind: 'scalar', name }
            : { kind: 'other', name: spelt });
    const type: Type = lanes
      ? { kind: 'vector', element: { ...shape, text: name }, length: +lanes, text }
      : { ...shape, text };
    return qualified(type, qualifiersIn(text));
  }
}

/** Applies a declarator with no name, such as `*const` or `(*)[4]`, to the type before it. */
function declared(type: Type, declarator: string): Type {
  const [, stars, group = '', suffix] = /^([^([]*)(?:\(([*^][^()]*)\))?(.*)$/s.exec(declarator)!;
  for (const after of stars!.split('*').slice(1)) {
    type = { kind: 'pointer', target: type, text: `${type.text} *`, ...qualifiersIn(after) };
  }
  if (suffix!.trim().startsWith('(')) type = { kind: 'function', result: type, text: type.text };
  else {
    for (const [whole, size] of [...suffix!.matchAll(/\[(\d*)[^\]]*\]/g)].reverse()) {
      const length = size ? Number(size) : undefined;
      const text = type.text.replace(/\[|$/, (rest) => whole + rest);
      type = { kind: 'array', element: type, length, text, space: type.space, const: type.const };
    }
  }
  return group ? declared(type, group) : type;
}

/** The name of a scalar type, or of a vector's lanes. */
export function scalarOf(type: Type | undefined): string | undefined {
  if (type?.kind === 'vector') return scalarOf(type.element);
  return type?.kind === 'scalar' ? type.name : undefined;
}

export const isFloating = (type: Type | undefined): boolean =>
  /^(?:half|float|double)$/.test(scalarOf(type) ?? '');

/** OpenCL's name for a scalar or a vector, such as `float4`. */
export const builtinNameOf = (type: Type | undefined): string | undefined =>
  type?.kind === 'vector' ? `${scalarOf(type)}${type.length}` : scalarOf(type);
