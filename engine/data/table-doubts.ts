import { plural } from '../../shared/format';
import type { FileOptions } from '../../shared/job/schema';
import type { Fix } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import { listNames } from './column-names';
import { isList, oneColumnFixes, type Advice } from './columns';
import { checkShape, fits, shapeToHold, type DataBuffer } from './fit';
import { optionFix, resizeFixes, type Reading } from './reading';
import type { Table } from './table';
import { adviceToSkip, DECIMAL_COMMA, footerFrom, gapFixes, summaryIn } from './table-advice';
import { isComment, type Row } from './table-cells';
import { resemblesData } from './table-header';
import { linesOf } from './table-lines';
import { isNumeric } from './table-numbers';

/** Notes what a table's rows show while `columns` are read from them. */
export class RowWatch {
  rows = 0;
  last?: Row;
  /** The lines between the rows that are empty or comments: how many, and the first. */
  readonly gaps = { count: 0, line: 0 };
  /** The first whose cells may stand under the wrong names. */
  shifted?: Row;
  /** The most cells in a row, empty ones too, as far as it was worth counting. */
  widest = 0;
  /** Whether every row may be one number with a decimal comma. */
  decimalCommas: boolean;
  private readonly mayShift: boolean;

  constructor(
    readonly table: Table,
    readonly columns: readonly number[],
    readonly reading: Reading,
  ) {
    const { separator, width, names } = table;
    this.decimalCommas =
      separator === ',' && width === 2 && !names && !reading.columns && !reading.separator;
    this.mayShift = !!reading.columns && !!names && columns.some((column) => column > 0);
  }

  add(row: Row): void {
    const { separator, width } = this.table;
    const { cells, text } = row;
    this.rows++;
    if (this.last && row.line > this.last.line + 1) {
      // A quoted cell may take several lines.
      const next = this.last.line + this.last.text.split('\n').length;
      this.gaps.count += row.line - next;
      if (row.line > next) this.gaps.line ||= next;
    }
    this.last = row;
    this.decimalCommas &&= /^\s*[-+]?\d+,\d+\s*$/.test(text);
    if (!this.mayShift) return;
    if (this.widest < width)
      this.widest = Math.max(this.widest, separator === ' ' ? width : text.split(separator).length);
    const overflows = cells.length > width && isNumeric(cells.at(-1)!);
    // Between spaces, an empty cell leaves no trace.
    const hasGap = separator === ' ' && cells.length <= this.table.layout.columns.at(-1)!;
    if (overflows || hasGap) this.shifted ??= row;
  }
}

export function decimalCommaAdvice(watch: RowWatch, buffer: DataBuffer, lanes: number): Advice {
  const { decimalCommas, rows, last, reading } = watch;
  if (!decimalCommas) return {};
  const title = `Read ${last!.text.trim()} as one number`;
  const options = { decimal: ',' } as const;
  if (fits([rows], buffer, lanes))
    return { hints: [DECIMAL_COMMA], fixes: [optionFix(reading, title, options)] };
  if (!isList(buffer) || buffer.shape.length > 1) return {};
  return { fixes: resizeFixes(reading, buffer.name, [rows], { title, options }) };
}

/** The ways to give the buffer the table's size. */
function tableSizeFixes(
  { table, rows, columns, reading }: RowWatch,
  buffer: DataBuffer,
  lanes: number,
) {
  const { name } = buffer;
  const width = columns.length;
  const unclear = rows > 1 && width > 1 && !reading.columns && (table.names || width === 2);
  if (!unclear || !isList(buffer)) {
    const shape = shapeToHold([rows, width], lanes);
    return shape ? resizeFixes(reading, name, shape) : [];
  }
  const options = { columns: columns.map((column) => column + 1) };
  const title = 'Read every column, row after row';
  return [
    ...oneColumnFixes(table, columns, rows, buffer, reading),
    ...resizeFixes(reading, name, [rows * width], { title, options }),
  ];
}

/** The row that was passed over just above the numbers, and the cell that it was passed over for. */
function passedOver({ table, columns }: RowWatch) {
  const { above: row, labelsAbove } = table.layout;
  const column = row && columns.find((column) => !isNumeric(row.cells[column] ?? ''));
  if (!row || column === undefined) return undefined;
  const cell = row.cells[column];
  const fault = cell
    ? `${quote(cell)} in column ${column + 1}, which is not a number`
    : `nothing in column ${column + 1}`;
  const belowHeader = table.layout.headings.some(({ line, loose }) => !loose && line < row.line);
  const cells = columns.map((column) => row.cells[column] ?? '');
  const whole = row.cells.length > columns.at(-1)! || (belowHeader && cells.some(isNumeric));
  // Beside labels, a lone number with a slip in it makes its row look like a second header.
  const hasSlip =
    columns.length === 1 && belowHeader && /(?:^|\s)\p{Nd}[^\s\p{L}]*(?:\s|$)/u.test(cell ?? '');
  return {
    row,
    column,
    isData: labelsAbove || hasSlip || (whole && resemblesData(cells)),
    text: `Line ${row.line} of ${table.file} was passed over, since it has ${fault}.`,
  };
}

/** Refuses a table that does not fit, with what would make it fit. */
export function checkTableSize(watch: RowWatch, buffer: DataBuffer, lanes: number): void {
  const { table, rows, columns, reading, last } = watch;
  const { start } = table.layout;
  const width = columns.length;
  const wouldFit = (...shape: number[]) => fits(shape, buffer, lanes);
  if (wouldFit(rows, width)) return;
  const above = wouldFit(rows + 1, width) ? passedOver(watch) : undefined;
  if (above && above.row.cells.some(isNumeric)) table.refuseNumber(above.row, above.column);

  const marks = decimalCommaAdvice(watch, buffer, lanes);
  const hints = [...(marks.hints ?? [])];
  const fixes = [
    ...(marks.fixes ?? []),
    ...(above ? gapFixes(table, above.row, above.column) : []),
  ];
  const fitting = (buffer.length * lanes) / rows;
  if (Number.isInteger(fitting) && wouldFit(rows, fitting)) {
    const read = new Set(columns);
    const unread = table.names?.filter((name, column) => name && !read.has(column)) ?? [];
    if (fitting < width) hints.push(`To read ${fitting} of the columns, list them in "columns".`);
    else if (unread.length && !reading.columns)
      hints.push(
        `These columns hold no numbers in their first rows, and were passed over: ${listNames(unread)}.`,
      );
  }
  if (wouldFit(rows - 1, width)) {
    const footer = footerFrom(table, last!);
    const advice = summaryIn(last!)
      ? {
          hints: [`If line ${last!.line} sums up the others, remove it.`],
          fixes: footer && [optionFix(reading, footer.title, footer.options)],
        }
      : adviceToSkip(table, start);
    hints.push(...(advice.hints ?? []));
    fixes.push(...(advice.fixes ?? []));
  }
  fixes.push(...tableSizeFixes(watch, buffer, lanes));
  const { gaps } = watch;
  const lacksGaps = gaps.count > 0 && wouldFit(rows + gaps.count, width);
  if (lacksGaps) {
    hints.push(
      `Line ${gaps.line} is empty or a comment. If such lines stand for missing rows, write numbers or, for floats, nan.`,
    );
  }
  const cause = lacksGaps && !above?.isData ? undefined : above?.text;
  const text = `${table.file} holds ${rows} × ${width} (${plural(rows, 'row')} from line ${start})`;
  checkShape({ text, shape: [rows, width], hints, fixes, cause }, buffer, lanes);
}

/** The first line between the rows, unless it is a comment. */
function firstEmptyRow({ table, gaps: { line } }: RowWatch): number | undefined {
  if (!line) return undefined;
  const [next] = linesOf(table.input, line - 1);
  return next!.number === line && isComment(next!.text) ? undefined : line;
}

/** What may have been misread in a table that fits. */
export function* doubtsAbout(
  watch: RowWatch,
  buffer: DataBuffer,
  lanes: number,
): Generator<[message: string, fixes?: Fix[]]> {
  const { table, shifted, last, widest, reading, rows, columns } = watch;
  const { file, width, header } = table;
  const above = passedOver(watch);
  /** With another number of rows, the buffer must change too. */
  const withRows = (count: number, first?: { title: string; options: FileOptions }) => {
    const shape = shapeToHold([count, columns.length], lanes);
    return first && shape ? resizeFixes(reading, buffer.name, shape, first) : [];
  };
  if (above?.isData) {
    const fixes = gapFixes(table, above.row, above.column).flatMap(({ title, job }) =>
      withRows(rows + 1, { title, options: { missing: job![0]!.value as number } }),
    );
    yield [`${above.text} If it is data, correct it.`, fixes];
  }
  const empty = reading.missing !== undefined && firstEmptyRow(watch);
  if (empty) {
    yield [
      `Line ${empty} of ${file} is empty and was passed over, since "missing" fills cells but not whole rows. ` +
        'If it stands for a row, write n/a in its cells.',
    ];
  }
  const label = watch.rows > 1 && summaryIn(last!);
  if (label) {
    const message = `Line ${last!.line} of ${file} was read as data, though it says ${quote(label)}.`;
    yield [message, withRows(rows - 1, footerFrom(table, last!))];
  }
  if (shifted) {
    yield [
      `Line ${shifted.line} of ${file} has ${plural(shifted.cells.length, 'cell')}, but the header has ${width}, ` +
        `so its numbers may be in other columns than their names: ${quote(shifted.text.trim())}.`,
    ];
  } else if (widest && widest < width && reading.columns!.some((c) => typeof c === 'string')) {
    yield [
      `The header on line ${header!.line} of ${file} has ${plural(width, 'cell')}, but no row has over ${widest}, ` +
        'so its names may belong to other columns. Numbers in "columns" leave no doubt.',
    ];
  }
}
