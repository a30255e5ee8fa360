import { builtinType } from '../../../../shared/types/builtin';
import { integerOf } from '../../../clang/constant';
import type { Node, Type } from '../../../clang/tree';
import { builtinNameOf } from '../../../clang/types';
import type { FlatProgram } from '../../../probes/program/flatten';
import { BOOL } from '../expression/value';
import type { Member, ValueType } from '../symbols';

/** What `__attribute__((aligned))` gives with no number. */
const LARGEST_ALIGNMENT = 16;

const roundUp = (bytes: number, multiple: number) => Math.ceil(bytes / multiple) * multiple;

const isPacked = ({ children }: Node) => children.some(({ kind }) => kind === 'PackedAttr');

const askedAlignments = ({ children }: Node): number[] =>
  children
    .filter(({ kind }) => kind === 'AlignedAttr')
    .map(({ children: [given] }) => Number((given && integerOf(given)) ?? LARGEST_ALIGNMENT));

const nameOf = ({ text }: Type) =>
  text
    .replace(/ ?\b(?:__private|__generic|restrict)\b/g, '')
    .replace(/\((?:unnamed|anonymous)[^()]*\)/, '')
    .replace(/\bunsigned (char|short|int|long)\b/, 'u$1')
    .trim();

/** Lays Clang's types out in bytes. */
export class Layouts {
  /** Every struct so far, by the names that a pointer to it has for it. */
  readonly structs: Record<string, ValueType> = {};
  private readonly alignments = new Map<Node | undefined, number>();
  private readonly open = new Set<Node | undefined>();

  constructor(
    private readonly flat: FlatProgram,
    private readonly pointerBytes: number,
  ) {}

  of(type: Type): ValueType {
    const name = nameOf(type);
    const builtin = builtinNameOf(type);
    if (builtin) return { ...(builtinType(builtin) ?? BOOL), name };
    if (type.kind === 'array') {
      const [element, length] = [this.of(type.element), type.length ?? 0];
      return { kind: 'array', name, element, length, size: length * element.size };
    }
    if (type.kind === 'pointer') {
      const { space = 'private' } = type.target;
      return {
        kind: 'pointer',
        name,
        target: this.of(type.target),
        space,
        size: this.pointerBytes,
      };
    }
    if (type.kind === 'record') return this.struct(name, type);
    const atomic = type.kind === 'other' && builtinType(type.name);
    return atomic ? { ...atomic, name } : { kind: 'opaque', name, size: 0 };
  }

  private alignmentOf(type: Type): number {
    if (type.kind === 'array') return this.alignmentOf(type.element);
    const { size } = this.of(type);
    return (type.kind === 'record' ? this.alignments.get(this.definitionOf(type)) : size) || 1;
  }

  /** A pointer or a typedef may have named it before it was defined. */
  private definitionOf({ declaration, name }: Type & { kind: 'record' }): Node | undefined {
    const defines = (node: Node) => node.kind === 'RecordDecl' && node.name === name && node.type;
    return declaration ?? this.flat.analysis.declarations.find(defines);
  }

  /** What `#pragma pack` allows where a struct is defined. */
  private packingAt({ children, begin }: Node): number {
    if (!children.some(({ kind }) => kind === 'MaxFieldAlignmentAttr')) return Infinity;
    const pragmas = this.flat.text.slice(0, begin!.offset).matchAll(/pragma\s+pack.*?(\d+)\s*\)/g);
    return Number([...pragmas].at(-1)?.[1] ?? 1);
  }

  private struct(name: string, type: Type & { kind: 'record' }): ValueType {
    const declaration = this.definitionOf(type);
    if (!declaration || this.open.has(declaration))
      return { kind: 'opaque', name: type.name, size: 0 };
    this.open.add(declaration);
    const fields: Member[] = [];
    let [end, alignment] = [0, Math.max(1, ...askedAlignments(declaration))];
    for (const field of declaration.children.filter(({ kind }) => kind === 'FieldDecl')) {
      const inner = this.of(field.type!);
      const natural = isPacked(declaration) || isPacked(field) ? 1 : this.alignmentOf(field.type!);
      const own = Math.min(
        Math.max(natural, ...askedAlignments(field)),
        this.packingAt(declaration),
      );
      const offset = declaration.operator === 'union' ? 0 : roundUp(end, own);
      if (field.name) fields.push({ name: field.name, offset, type: inner });
      else if (inner.kind === 'struct')
        fields.push(...inner.fields.map((one) => ({ ...one, offset: offset + one.offset })));
      [end, alignment] = [Math.max(end, offset + inner.size), Math.max(alignment, own)];
    }
    this.open.delete(declaration);
    this.alignments.set(declaration, alignment);
    return (this.structs[type.name] = {
      kind: 'struct',
      name,
      fields,
      size: roundUp(end, alignment),
    });
  }
}
