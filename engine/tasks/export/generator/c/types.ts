import type { ClType, Field, StructType } from '../../../../../shared/types/model';
import { overlap } from '../../../../types/overlays';
import type { Part, Types } from '../language';
import { commentText, indent, type Lines } from '../lines';
import { escapeField } from './reserved';

type NameOf = (type: ClType) => string;

function declarator(name: string, type: ClType, nameOf: NameOf): string {
  if (type.kind === 'array') return declarator(`${name}[${type.length}]`, type.element, nameOf);
  return `${nameOf(type)} ${name}`;
}

const endOf = ({ offset, type }: Field) => offset + type.size;

/** The members of a struct, in groups that share bytes. */
function groupsOf({ fields, overlays = [] }: StructType): Field[][] {
  const groups: Field[][] = [];
  for (const field of [...fields, ...overlays].sort((a, b) => a.offset - b.offset)) {
    if (groups.at(-1)?.some((other) => overlap(other, field))) groups.at(-1)!.push(field);
    else groups.push([field]);
  }
  return groups;
}

function membersOf(struct: StructType, nameOf: NameOf): Lines {
  let paddings = 0;
  const padding = (bytes: number) => (bytes > 0 ? [`char padding_${++paddings}_[${bytes}];`] : []);
  const member = ({ name, type }: Field) => `${declarator(escapeField(name), type, nameOf)};`;
  let end = 0;
  const lines = groupsOf(struct).flatMap((group) => {
    const start = group[0]!.offset;
    const gap = padding(start - end);
    end = Math.max(...group.map(endOf));
    if (group.length === 1) return [...gap, member(group[0]!)];
    const placed = group.map((field) =>
      field.offset > start
        ? `struct { ${padding(field.offset - start)[0]} ${member(field)} };`
        : member(field),
    );
    return [...gap, 'union {', ...indent(placed), '};'];
  });
  return [...lines, ...padding(struct.size - end)];
}

function partText(part: Part): string {
  if ('field' in part) return `.${escapeField(part.field)}`;
  return 'item' in part ? `[${part.item}]` : `.s[${part.component}]`;
}

export const types: Types = {
  builtin: (type) => `cl_${type.scalar}${type.kind === 'vector' ? type.width : ''}`,
  // A type stands beside all that the C library declares, none of which is written like `Body`.
  nameFor: (name) => (/^[A-Z][a-z]/.test(name) ? name : `Host_${name}`),
  declare(name, type, nameOf) {
    if (type.kind === 'array') return [`typedef ${declarator(name, type, nameOf)};`];
    return [
      `// ${commentText(type.name)}, with each field where the device's compiler puts it.`,
      '#pragma pack(push, 1)',
      'typedef struct {',
      ...indent(membersOf(type, nameOf)),
      `} ${name};`,
      '#pragma pack(pop)',
      `_Static_assert(sizeof(${name}) == ${type.size}, "${name} must have the device's size");`,
    ];
  },
  sizeOf: (_, typeName) => `sizeof(${typeName})`,
  access(name, index, parts) {
    const element = index ? `[${index === 'each' ? 'i' : index.text}]` : '';
    return name + element + parts.map(partText).join('');
  },
  encode: (scalar, { text, bare = text }) => (scalar === 'half' ? `to_half(${bare})` : bare),
  decode: (scalar, code) => (scalar === 'half' ? `from_half(${code})` : code),
  largeInteger: (value) =>
    value === -(2n ** 63n) ? 'CL_LONG_MIN' : `${value}${value < 0 ? '' : 'U'}LL`,
  vectorItem: (_, components) => `{{${components.join(', ')}}}`,
  vectorValue: (type, components) =>
    `(${types.builtin(type)})${types.vectorItem(type, components)}`,
};
