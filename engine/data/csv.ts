import { plural } from '../../shared/format';
import { lanesOf } from '../../shared/types/lanes';
import { formatScalar, isInteger, SCALARS } from '../../shared/types/scalars';
import type { Codec, Contents } from './codec';
import { lossOf, scalarWriterFor } from './convert';
import type { Write } from './files';
import { checkShape, chooseColumns, describeBuffer, targetsOf } from './fit';
import { PagedBuffer } from './paged-buffer';
import { Table } from './table';

const describe: Codec['describe'] = (file) => {
  const table = new Table(file, {});
  const { names, columns } = table.layout;
  let [rows, type] = [0, 'int'];
  for (const row of table.rows()) {
    rows++;
    for (const column of columns) {
      const value = table.number(row, column, false) as number;
      if (!Number.isInteger(value) || Math.abs(value) > 2 ** 63) type = 'float';
      else if (type === 'int' && value !== (value | 0)) type = 'long';
    }
  }
  const { length } = columns;
  const shape = length === 1 || rows === 1 ? [rows * length] : [rows, length];
  return { type, shape, columns: names && columns.map((column) => names[column]!) };
};

/** What would make a table of the wrong size fit. */
function hintsFor(table: Table, rows: number, width: number, needed: number): string[] {
  const hints = [];
  if (width > 1 && needed % rows === 0 && needed < rows * width) {
    hints.push('To read only some columns, list them in "columns".');
    if (width === 2 && table.separator === ',') {
      hints.push('If 1,5 means one and a half, add "decimal": ",".');
    }
  }
  if ((rows - 1) * width === needed) {
    const { start } = table.layout;
    hints.push(`If line ${start} is a header, add "skip": ${start}.`);
  }
  return hints;
}

const read: Codec['read'] = (file, buffer, options) => {
  const table = new Table(file, options);
  const { names, width } = table.layout;
  const chosen = options.columns && chooseColumns(file.name, options.columns, width, names);
  const columns = chosen ?? table.layout.columns;
  const header = names && !chosen ? columns.map((column) => names[column]!) : undefined;
  // A decimal seldom has an exact binary value, so it stands for the nearest, as it does in C.
  const sinks = targetsOf(file.name, buffer, columns.length, header).map(
    (lane) =>
      lane && { ...lane, whole: isInteger(lane.scalar), store: scalarWriterFor(lane.scalar, true) },
  );
  const elements = new PagedBuffer(buffer.type.size, buffer.length);
  let [rows, index, next] = [0, 0, 0];
  // A table of another size has its cells in the wrong fields, so the size is reported first.
  let refuseValue: (() => never) | undefined;

  for (const row of table.rows()) {
    rows++;
    for (const column of columns) {
      const sink = sinks[next];
      const value = table.number(row, column, sink?.whole ?? false);
      if (index >= buffer.length) continue;
      const stored = sink
        ? sink.store(elements.pageOf(index), elements.offsetOf(index) + sink.offset, value)
        : value === 0;
      if (!stored && !refuseValue) {
        const loss = sink ? lossOf(sink.scalar, value) : "would be lost in a 3-vector's padding";
        refuseValue = () => table.refuseCell(row, column, `${loss}: ${describeBuffer(buffer)}.`);
      }
      if (++next === sinks.length) [next, index] = [0, index + 1];
    }
  }
  const shape = [rows, columns.length];
  const text = `${file.name} holds ${rows} × ${columns.length} (${plural(rows, 'row')} from line ${table.layout.start})`;
  const hints = hintsFor(table, rows, columns.length, buffer.length * sinks.length);
  checkShape({ text, shape, hints }, buffer, sinks.length);
  refuseValue?.();
  return ({ view, first }) => elements.read(view, first);
};

/** Scalars keep their rows. A vector or a struct takes a row, below a header of its fields. */
function writeTable({ type, shape, chunks }: Contents, write: Write, separator: string): void {
  const lanes = lanesOf(type);
  const perRow = type.kind === 'scalar' && shape.length > 1 ? shape.at(-1)! : 1;
  if (type.kind !== 'scalar') write(`${lanes.map(({ name }) => name).join(separator)}\n`);
  for (const { first, count, view } of chunks()) {
    let text = '';
    for (let i = 0; i < count; i++) {
      const cells = lanes.map(({ scalar, offset }) =>
        formatScalar(scalar, SCALARS[scalar].read(view, i * type.size + offset)),
      );
      text += cells.join(separator) + ((first + i + 1) % perRow ? separator : '\n');
    }
    write(text);
  }
}

const tableCodec = (separator: string): Codec => ({
  options: ['columns', 'separator', 'decimal', 'skip', 'round'],
  describe,
  read,
  write: (contents, write) => writeTable(contents, write, separator),
});

export const csv = tableCodec(',');
export const tsv = tableCodec('\t');
