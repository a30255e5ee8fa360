import { formatCount, formatShape } from '../../shared/format';
import { LIMITS } from '../../shared/limits';
import { fail } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import { formatScalar, isInteger, SCALARS, type ScalarValue } from '../../shared/types/scalars';
import type { Codec } from './codec';
import type { InputFile } from './files';
import { describeBuffer } from './fit';
import { readEntries, type Entries } from './matrix-market';
import { optionFix, type Reading } from './reading';
import { readRecords } from './records';
import { firstLines } from './table-sample';

/** Under SciPy's names, so that a job reads the .npz of its `save_npz` in the same way. */
const MEMBERS = {
  indptr: 'where each row starts',
  indices: 'the column of each entry',
  data: 'the value of each entry',
  dense: 'every element, row after row',
};
type Member = keyof typeof MEMBERS;

/** Compressed sparse rows. Each row's columns ascend, and entries at one place are added up. */
interface Matrix extends Pick<Entries, 'rows' | 'columns' | 'layout' | 'field'> {
  readonly lanes: number;
  readonly indptr: Int32Array;
  readonly indices: Int32Array;
  readonly data: Float64Array;
}

/** A counting sort, which keeps the order of equal keys. */
function sortedBy(keys: Int32Array, range: number, order: Int32Array): Int32Array {
  const next = new Int32Array(range + 1);
  for (const entry of order) next[keys[entry]! + 1]!++;
  for (let key = 0; key < range; key++) next[key + 1]! += next[key]!;
  const sorted = new Int32Array(order.length);
  for (const entry of order) sorted[next[keys[entry]!]!++] = entry;
  return sorted;
}

function compress({ rows, columns, layout, field, count, row, column, values }: Entries): Matrix {
  const lanes = field === 'complex' ? 2 : 1;
  const given = new Int32Array(count).map((_, entry) => entry);
  const [indptr, indices] = [new Int32Array(rows + 1), new Int32Array(count)];
  const data = new Float64Array(count * lanes);
  let [kept, last] = [0, -1];
  for (const entry of sortedBy(row, rows, sortedBy(column, columns, given))) {
    const again = row[entry] === row[last] && column[entry] === column[last];
    if (!again) {
      indices[kept++] = column[entry]!;
      indptr[row[entry]! + 1]!++;
    }
    for (let lane = 0, to = (kept - 1) * lanes; lane < lanes; lane++, to++) {
      const value = values[entry * lanes + lane]!;
      data[to] = again ? data[to]! + value : value;
    }
    last = entry;
  }
  for (let i = 0; i < rows; i++) indptr[i + 1]! += indptr[i]!;
  return {
    rows,
    columns,
    layout,
    field,
    lanes,
    indptr,
    indices: indices.subarray(0, kept),
    data: data.subarray(0, kept * lanes),
  };
}

/** A job reads three members of one file in a row. Its memory is free to go after that. */
let latest: { stamp: string; matrix: WeakRef<Matrix> } | undefined;

function matrixIn(file: InputFile): Matrix {
  const known = file.stamp && latest?.stamp === file.stamp ? latest.matrix.deref() : undefined;
  const matrix = known ?? compress(readEntries(file));
  if (file.stamp) latest = { stamp: file.stamp, matrix: new WeakRef(matrix) };
  return matrix;
}

function denseOf({ rows, columns, lanes, indptr, indices, data }: Matrix, file: string) {
  if (rows * columns > LIMITS.matrixEntries) {
    const limit = `The limit for "dense" is ${formatCount(LIMITS.matrixEntries)} elements.`;
    fail('input', `${file} is ${formatShape([rows, columns])}. ${limit}`);
  }
  const dense = new Float64Array(rows * columns * lanes);
  for (let i = 0; i < rows; i++) {
    for (let entry = indptr[i]!; entry < indptr[i + 1]!; entry++)
      dense.set(
        data.subarray(entry * lanes, (entry + 1) * lanes),
        (i * columns + indices[entry]!) * lanes,
      );
  }
  return dense;
}

function shapeOf({ rows, columns, lanes, indices }: Matrix, member: Member): number[] {
  if (member === 'indptr') return [rows + 1];
  const parts = lanes > 1 && member !== 'indices' ? [lanes] : [];
  return [...(member === 'dense' ? [rows, columns] : [indices.length]), ...parts];
}

const isMember = (name: string): name is Member => Object.hasOwn(MEMBERS, name);

function chooseMember(
  file: InputFile,
  { layout }: Matrix,
  buffer: string,
  reading: Reading,
): Member {
  const { member = layout === 'array' ? 'dense' : buffer } = reading;
  if (isMember(member)) return member;
  const lead =
    reading.member === undefined ? 'is a sparse matrix' : `has no member ${quote(member)}`;
  const choices = Object.entries(MEMBERS).map(([name, meaning]) => `"${name}" (${meaning})`);
  const fixes = Object.keys(MEMBERS).map((member) =>
    optionFix(reading, `Read ${member}`, { member }),
  );
  return fail('input', `${file.name} ${lead}. Give "member" one of: ${choices.join(', ')}.`, {
    fixes,
  });
}

export const mtx: Codec = {
  describe(file, reading) {
    const matrix = matrixIn(file);
    const summaryOf = (member: Member) => {
      const real = ['data', 'dense'].includes(member) && matrix.field !== 'integer';
      return { type: real ? 'float' : 'int', shape: shapeOf(matrix, member) };
    };
    if (reading) return summaryOf(chooseMember(file, matrix, reading.buffer, reading));
    const members = (Object.keys(MEMBERS) as Member[]).map((member) => ({
      member,
      ...summaryOf(member),
    }));
    return { ...summaryOf('dense'), ...(matrix.layout === 'coordinate' && { members }) };
  },

  // Its entries come in any order, so no array is known before the whole file is read.
  sample: (file, { member }) => ({
    lines: firstLines(file),
    members: Object.keys(MEMBERS),
    member,
  }),

  read(file, buffer, reading) {
    const matrix = matrixIn(file);
    const member = chooseMember(file, matrix, buffer.name, reading);
    const array = member === 'dense' ? denseOf(matrix, file.name) : matrix[member];
    const size = array.BYTES_PER_ELEMENT;
    const records = {
      file: `${member} in ${file.name}`,
      shape: shapeOf(matrix, member),
      lanes: [{ name: '', offset: 0, scalar: size === 4 ? 'int' : 'double' } as const],
      size,
      read({ buffer, byteOffset, byteLength }: DataView, first: number) {
        const bytes = new Uint8Array(array.buffer, first * size, byteLength);
        new Uint8Array(buffer, byteOffset, byteLength).set(bytes);
      },
    };
    // A decimal seldom has an exact binary value, so it stands for the nearest, as it does in C.
    return readRecords(records, buffer, { ...reading, round: true });
  },

  write(contents, write) {
    const { type, shape, length } = contents;
    if (type.kind !== 'scalar' || shape.length > 2 || length > LIMITS.matrixEntries) {
      const holds = `up to ${formatCount(LIMITS.matrixEntries)} scalars on one or two axes`;
      return fail(
        'input',
        `A .mtx file holds ${holds}, but ${describeBuffer(contents)}. Save it as .npy.`,
      );
    }
    const { scalar, size } = type;
    const [rows, columns = 1] = shape as [number, number?];
    const bytes = new Uint8Array(length * size);
    for (const { first, view } of contents.chunks())
      bytes.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), first * size);
    const all = new DataView(bytes.buffer);
    const at = (i: number, j: number): ScalarValue =>
      SCALARS[scalar].read(all, (i * columns + j) * size);
    let text = `%%MatrixMarket matrix array ${isInteger(scalar) ? 'integer' : 'real'} general\n${rows} ${columns}\n`;
    for (let n = 0; n < length; n++) {
      text += `${formatScalar(scalar, at(n % rows, Math.floor(n / rows)))}\n`;
      if (text.length < 2 ** 16) continue;
      write(text);
      text = '';
    }
    write(text);
  },
};
