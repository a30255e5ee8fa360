import { fail } from '../../shared/problem';
import { volumeOf } from '../../shared/sizes';
import { quote } from '../../shared/text/quote';
import type { ClType, Lane, ScalarName } from '../../shared/types/model';
import { SCALARS } from '../../shared/types/scalars';

const MAX_LANES = 65536;
const MAX_NESTING = 32;

const CODES: Readonly<Record<ScalarName, string>> = {
  char: 'i1',
  uchar: 'u1',
  short: 'i2',
  ushort: 'u2',
  int: 'i4',
  uint: 'u4',
  long: 'i8',
  ulong: 'u8',
  half: 'f2',
  float: 'f4',
  double: 'f8',
};

/** Each dtype's scalar, and the names of its parts. */
const DTYPES = new Map<string, readonly [ScalarName, string[]]>([
  ...Object.entries(CODES).map(([scalar, code]): [string, [ScalarName, string[]]] => [
    code,
    [scalar as ScalarName, ['']],
  ]),
  ['b1', ['uchar', ['']]],
  ['c8', ['float', ['x', 'y']]],
  ['c16', ['double', ['x', 'y']]],
]);

export interface NpyLane extends Lane {
  readonly bigEndian: boolean;
}

/** A field of text, dates or the like, which is passed over. */
export interface OtherField {
  readonly name: string;
  readonly dtype: string;
  /** Among all the fields, from 0. */
  readonly column: number;
}

/** The bytes of a dtype that OpenCL has no type for. Objects are pickled, and have no size. */
function sizeOfOther(code: string): number | undefined {
  const [, kind, count] = /^([SaUMmfc])(\d+)(?:\[\w+\])?$/.exec(code) ?? [];
  return kind ? Number(count) * (kind === 'U' ? 4 : 1) : undefined;
}

export interface NpyHeader {
  readonly shape: readonly number[];
  readonly fortranOrder: boolean;
  /** The scalars of one item, and its size in bytes. */
  readonly lanes: readonly NpyLane[];
  readonly otherFields: readonly OtherField[];
  readonly size: number;
}

const TOKENS = /u?'([^']*)'|u?"([^"]*)"|,\s*(?=[)\]}])|(?<=\d)L|[()]|True|False/g;
const AS_JSON: Record<string, string> = { '(': '[', ')': ']', True: 'true', False: 'false' };

/** The header is a Python literal, which is JSON but for its spelling. */
const parseLiteral = (text: string): unknown =>
  JSON.parse(
    text.replace(TOKENS, (token, single?: string, double?: string) => {
      const string = single ?? double;
      return string === undefined ? (AS_JSON[token] ?? '') : JSON.stringify(string);
    }),
  );

const isShape = (shape: unknown): shape is number[] =>
  Array.isArray(shape) && shape.every((size) => Number.isSafeInteger(size) && size >= 0);

const member = (owner: string, name: string) => (owner && name ? `${owner}.${name}` : owner + name);

export function parseNpyHeader(file: string, text: string): NpyHeader {
  const damaged = () => fail('input', `${file} has a damaged header: ${quote(text.trim())}.`);
  const lanes: NpyLane[] = [];
  const otherFields: OtherField[] = [];
  let [size, visited] = [0, 0];

  function addScalar(dtype: string, name: string): void {
    const code = dtype.replace(/^[<>|=]/, '');
    if (/^V\d+$/.test(code)) return void (size += Number(code.slice(1)));
    const other = DTYPES.has(code) ? undefined : sizeOfOther(code);
    if (name && other !== undefined) {
      otherFields.push({ name, dtype, column: lanes.length + otherFields.length });
      return void (size += other);
    }
    const advice = name
      ? `Save it without the field ${quote(name)}, or give that a fixed size, as "U16" has.`
      : 'Save integers or floats. For numbers, array.astype("float64") does it.';
    const [scalar, parts] =
      DTYPES.get(code) ??
      fail(
        'input',
        `${file} holds the dtype ${quote(dtype)}, which OpenCL has no type for. ${advice}`,
      );
    for (const part of parts) {
      // PyOpenCL gives a 3-vector's padding a name.
      if (!/(^|\.)padding\d+$/.test(name)) {
        lanes.push({ name: member(name, part), offset: size, scalar, bigEndian: dtype[0] === '>' });
      }
      size += SCALARS[scalar].size;
    }
  }

  function add(descr: unknown, name: string, shape: readonly number[], depth: number): void {
    if (depth > MAX_NESTING || lanes.length > MAX_LANES || ++visited > 8 * MAX_LANES) {
      fail('input', `${file} has records of over ${MAX_LANES} numbers or ${MAX_NESTING} levels.`);
    }
    if (shape.length) {
      for (let i = 0; i < shape[0]!; i++) add(descr, `${name}[${i}]`, shape.slice(1), depth + 1);
    } else if (typeof descr === 'string') {
      addScalar(descr, name);
    } else {
      for (const field of Array.isArray(descr) ? (descr as unknown[]) : damaged()) {
        const [label, inner, axes = []] = Array.isArray(field) ? (field as unknown[]) : damaged();
        // A field with a title is labelled (title, name).
        const own: unknown = Array.isArray(label) ? label[1] : label;
        if (typeof own !== 'string' || !isShape(axes)) return damaged();
        add(inner, member(name, own), axes, depth + 1);
      }
    }
  }

  let fields: Record<string, unknown>;
  try {
    fields = { ...(parseLiteral(text) as object) };
  } catch {
    return damaged();
  }
  const { descr, shape, fortran_order: fortranOrder } = fields;
  if (!isShape(shape) || typeof fortranOrder !== 'boolean') return damaged();
  add(descr, '', [], 0);
  if (!lanes.length) fail('input', `${file} holds records with no numbers in them.`);
  if (!Number.isSafeInteger(volumeOf(shape) * size)) return damaged();
  return { shape, fortranOrder, lanes, otherFields, size };
}

const tuple = (sizes: readonly number[]) => `(${sizes.join(', ')}${sizes.length === 1 ? ',' : ''})`;
const dtypeOf = (scalar: ScalarName) => `'${SCALARS[scalar].size > 1 ? '<' : '|'}${CODES[scalar]}'`;
const padding = (bytes: number) => (bytes > 0 ? [`('', '|V${bytes}')`] : []);

/** A dtype, the axes that it is repeated on, and the bytes that those cover. */
function descrOf(type: ClType, inArray = false): [string, number[], number] {
  switch (type.kind) {
    case 'scalar':
      return [dtypeOf(type.scalar), [], type.size];
    case 'vector': {
      const [dtype, { size }] = [dtypeOf(type.scalar), SCALARS[type.scalar]];
      if (type.width !== 3 || !inArray) return [dtype, [type.width], type.width * size];
      const parts = [...'xyz'].map((name) => `('${name}', ${dtype})`);
      return [`[${[...parts, ...padding(size)].join(', ')}]`, [], type.size];
    }
    case 'array': {
      const [descr, axes] = descrOf(type.element, true);
      return [descr, [type.length, ...axes], type.size];
    }
    case 'struct': {
      let end = 0;
      const parts = type.fields.flatMap(({ name, offset, type }) => {
        const [descr, axes, bytes] = descrOf(type);
        const gap = padding(offset - end);
        end = offset + bytes;
        return [...gap, `('${name}', ${descr}${axes.length ? `, ${tuple(axes)}` : ''})`];
      });
      return [`[${[...parts, ...padding(type.size - end)].join(', ')}]`, [], type.size];
    }
  }
}

/** A vector becomes one more axis, without its padding. A struct keeps the device's layout. */
export function printNpyHeader(type: ClType, shape: readonly number[]): string {
  const [descr, axes] = descrOf(type);
  return `{'descr': ${descr}, 'fortran_order': False, 'shape': ${tuple([...shape, ...axes])}, }`;
}
