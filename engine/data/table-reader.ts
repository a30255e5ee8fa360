import type { ColumnUse } from '../../shared/data/preview';
import { fail, ProblemError, type ProblemDetails } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import { lanesOf } from '../../shared/types/lanes';
import type { ClType } from '../../shared/types/model';
import { isInteger } from '../../shared/types/scalars';
import type { Producer } from './chunks';
import type { Codec, Summary } from './codec';
import { askWhichColumn, chooseColumns } from './columns';
import { lossOf, scalarWriterFor } from './convert';
import type { InputFile } from './files';
import { describeBuffer, type DataBuffer } from './fit';
import { PagedBuffer } from './paged-buffer';
import type { Reading } from './reading';
import { Table } from './table';
import { checkTableSize, decimalCommaAdvice, doubtsAbout, RowWatch } from './table-doubts';
import { withLayoutFixes } from './table-retry';
import { namesOutOfOrder, targetsOf, usesOf } from './targets';

/** The table as a buffer of that type reads it: the names of its fields help to find the header. */
export function openTable(file: InputFile, reading: Table['options'], type?: ClType): Table {
  return new Table(file, reading, type && lanesOf(type));
}

export const describeTable: Codec['describe'] = (file, reading, type) =>
  reading ? withLayoutFixes(file, reading, () => summaryOf(file, reading, type)) : summaryOf(file);

function summaryOf(file: InputFile, reading?: Reading, element?: ClType): Summary {
  const table = openTable(file, reading ?? { path: [] }, element);
  const { names, layout } = table;
  const columns = (reading && chooseColumns(table, reading)) ?? layout.columns;
  let [rows, type] = [0, 'int'];
  for (const row of table.rows()) {
    rows++;
    // A buffer that has its type needs only the count, which comes much sooner.
    if (element) continue;
    for (const column of columns) {
      const value = table.number(row, column, false) as number;
      if (!Number.isInteger(value) || Math.abs(value) > 2 ** 63) type = 'float';
      else if (type === 'int' && value !== (value | 0)) type = 'long';
    }
  }
  const { length } = columns;
  return {
    type,
    rows: reading && rows,
    shape: length === 1 || rows === 1 ? [rows * length] : [rows, length],
    columns: names && columns.map((column) => names[column]!),
    columnNumbers: columns.map((column) => column + 1),
  };
}

function readColumns(
  table: Table,
  columns: readonly number[],
  buffer: DataBuffer,
  reading: Reading,
): Producer {
  const { misfit } = table.layout;
  if (misfit && !table.names && !reading.columns && namesOutOfOrder(misfit.cells, buffer)) {
    const fault = `names the fields of ${buffer.type.name} in another order: ${quote(misfit.text.trim())}`;
    fail('input', `${table.file} ${fault}. ${table.nameless}`);
  }
  const targets = targetsOf(table, columns, buffer, reading);
  reading.onColumns?.(usesOf(columns, targets));
  // A decimal seldom has an exact binary value, so it stands for the nearest, as it does in C.
  const sinks = targets.map(
    (lane) =>
      lane && { ...lane, whole: isInteger(lane.scalar), store: scalarWriterFor(lane.scalar, true) },
  );
  const elements = new PagedBuffer(buffer.type.size, buffer.length);
  const watch = new RowWatch(table, columns, reading);
  let [index, next] = [0, 0];
  // A table of another size has its cells in the wrong fields, so the size is reported first.
  let refuseValue: (() => never) | undefined;

  for (const row of table.rows()) {
    watch.add(row);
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
  askWhichColumn(
    table,
    columns,
    watch.rows,
    buffer,
    reading,
    decimalCommaAdvice(watch, buffer, sinks.length),
  );
  checkTableSize(watch, buffer, sinks.length);
  refuseValue?.();
  for (const [doubt, fixes] of doubtsAbout(watch, buffer, sinks.length))
    reading.warn(doubt, fixes && { fixes });
  return ({ view, first }) => elements.read(view, first);
}

export const readTable: Codec['read'] = (file, buffer, reading) =>
  withLayoutFixes(file, reading, () => readEitherWay(file, buffer, reading));

function readEitherWay(file: InputFile, buffer: DataBuffer, reading: Reading): Producer {
  const table = openTable(file, reading, buffer.type);
  const { columns, doubtfulIndex } = table.layout;
  const chosen = chooseColumns(table, reading);
  if (chosen || !doubtfulIndex) return readColumns(table, chosen ?? columns, buffer, reading);

  // The buffer's size tells whether the first column counts. Only that attempt's warnings do.
  let refusal: unknown;
  for (const attempt of [columns, [0, ...columns]]) {
    const warnings: [string, ProblemDetails?][] = [];
    let uses: readonly ColumnUse[] = [];
    try {
      const produce = readColumns(table, attempt, buffer, {
        ...reading,
        onColumns: (found) => (uses = found),
        warn: (...said) => warnings.push(said),
      });
      for (const said of warnings) reading.warn(...said);
      reading.onColumns?.(uses);
      return produce;
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}
