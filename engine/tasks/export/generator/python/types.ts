import type { ClType, ScalarName, VectorType } from '../../../../../shared/types/model';
import { SCALARS } from '../../../../../shared/types/scalars';
import type { Types } from '../language';
import { commentText, indent } from '../lines';

const DTYPES: Readonly<Record<ScalarName, string>> = {
  ...{ char: 'int8', uchar: 'uint8', short: 'int16', ushort: 'uint16' },
  ...{ int: 'int32', uint: 'uint32', long: 'int64', ulong: 'uint64' },
  ...{ half: 'float16', float: 'float32', double: 'float64' },
};

/** JSON's escapes are also Python's. */
export const string = (text: string): string =>
  JSON.stringify(text).replace(
    /[\p{C}\p{Zl}\p{Zp}]/gu,
    (c) => `\\U${c.codePointAt(0)!.toString(16).padStart(8, '0')}`,
  );

export const dtypeOf = (scalar: ScalarName): string => `np.${DTYPES[scalar]}`;

/** A 3-vector has room for four. */
const roomOf = ({ size, scalar }: VectorType) => size / SCALARS[scalar].size;

function formatOf(type: ClType, nameOf: (type: ClType) => string): string {
  return type.kind === 'array'
    ? `(${formatOf(type.element, nameOf)}, (${type.length},))`
    : nameOf(type);
}

export const types: Types = {
  builtin: (type) =>
    type.kind === 'vector' ? `(${dtypeOf(type.scalar)}, ${roomOf(type)})` : dtypeOf(type.scalar),
  nameFor: (name) => (/^[A-Z]/.test(name) ? name : `Host_${name}`),
  declare(name, type, nameOf) {
    if (type.kind === 'array') return [`${name} = np.dtype(${formatOf(type, nameOf)})`];
    const members = [...type.fields, ...(type.overlays ?? [])];
    return [
      `# ${commentText(type.name)}, with each field where the device's compiler puts it.`,
      `${name} = np.dtype({`,
      ...indent([
        `"names": [${members.map((field) => string(field.name)).join(', ')}],`,
        `"formats": [${members.map((field) => formatOf(field.type, nameOf)).join(', ')}],`,
        `"offsets": [${members.map((field) => field.offset).join(', ')}],`,
        `"itemsize": ${type.size},`,
      ]),
      '})',
    ];
  },
  sizeOf: ({ size }) => String(size),
  // NumPy takes the fields first, and then has an axis for each array on the way.
  access(name, index, parts) {
    const fields = parts.flatMap((part) => ('field' in part ? `[${string(part.field)}]` : []));
    const axes = parts.flatMap((part) =>
      'field' in part ? [] : 'item' in part ? part.item : part.component,
    );
    if (index) axes.unshift(index === 'each' ? ':' : index.text);
    return name + fields.join('') + (axes.length ? `[${axes.join(', ')}]` : '');
  },
  encode: (_, { text, bare = text }) => bare,
  decode: (_, code) => code,
  largeInteger: String,
  vectorItem: (type, components) => `[${[...components, '0'].slice(0, roomOf(type)).join(', ')}]`,
  vectorValue: (type, components) => types.vectorItem(type, components),
};
