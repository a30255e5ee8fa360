import { formatBytes, plural } from '../../shared/format';
import type { FileOptions } from '../../shared/job/schema';
import { fail } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import { createDecoder } from '../../shared/text/utf8';
import type { ScalarValue } from '../../shared/types/scalars';
import type { InputFile } from './files';
import {
  findLayout,
  findSeparator,
  isComment,
  splitCells,
  type Line,
  type Row,
  type TableLayout,
} from './table-layout';
import { isAmbiguous, markShownBy, parseCell, type DecimalMark } from './table-numbers';

const BLOCK_BYTES = 2 ** 20;
const MAX_LINE_LENGTH = 2 ** 27;
const MAX_QUOTED_LINES = 100;
/** The layout is told from this many lines, or from fewer that are long. */
const SAMPLE = { lines: 200, least: 8, length: 2 ** 18 };

function* linesOf(file: InputFile, skip: number): Generator<Line> {
  const decode = createDecoder();
  let [rest, number, afterReturn] = ['', 0, false];
  for (let position = 0; position < file.size; position += BLOCK_BYTES) {
    let block = decode(file.bytes(position, BLOCK_BYTES), true);
    if (block.includes('\0')) fail('input', `${file.name} is not UTF-8 text. Save it as UTF-8.`);
    if (afterReturn && block.startsWith('\n')) block = block.slice(1);
    afterReturn = block.endsWith('\r');
    const texts = block.split(/\r\n?|\n/);
    texts[0] = rest + texts[0];
    rest = texts.pop()!;
    if (rest.length > MAX_LINE_LENGTH) {
      fail('input', `${file.name} has a line of over ${formatBytes(MAX_LINE_LENGTH)}. Use .npy.`);
    }
    for (const text of texts) if (++number > skip && text) yield { number, text };
  }
  rest += decode();
  if (++number > skip && rest) yield { number, text: rest };
}

function sampleOf(lines: Iterable<Line>): Line[] {
  const sample: Line[] = [];
  let length = 0;
  for (const line of lines) {
    if (/^[\s,;]*$/.test(line.text)) continue;
    const count = sample.push(line);
    length += line.text.length;
    if (count >= SAMPLE.lines || (count >= SAMPLE.least && length > SAMPLE.length)) break;
  }
  return sample;
}

/** A CSV or TSV file: its rows of numbers, without the titles, comments and empty rows. */
export class Table {
  readonly separator: string;
  readonly layout: TableLayout;
  private mark: DecimalMark | undefined;

  constructor(
    private readonly file: InputFile,
    private readonly options: FileOptions,
  ) {
    const sample = sampleOf(linesOf(file, options.skip ?? 0));
    // Excel's way to name the separator.
    const declared = /^"?sep=(.)"?$/i.exec(sample[0]?.text ?? '')?.[1];
    this.separator = options.separator ?? declared ?? findSeparator(sample, options.decimal);
    const rows = [...this.split(sample, false)];
    const layout = findLayout(rows) ?? fail('input', `${file.name} has no row of numbers.`);
    // numpy.savetxt writes its header as a comment.
    const comment = sample.filter(({ number }) => number < layout.start).at(-1)?.text ?? '';
    const names = isComment(comment) && splitCells(comment.replace(/^\W+/, ''), this.separator);
    this.layout = names && names.length === layout.width ? { ...layout, names } : layout;

    const cells = rows
      .filter(({ line }) => line >= layout.start)
      .flatMap((row) => layout.columns.map((column) => row.cells[column] ?? ''));
    const shown = cells.find(markShownBy);
    this.mark = options.decimal ?? (shown === undefined ? undefined : markShownBy(shown));
  }

  *rows(): Generator<Row> {
    const { start, width, columns } = this.layout;
    for (const row of this.split(linesOf(this.file, start - 1), true)) {
      const { length } = row.cells;
      // With "columns", the rest of a row may hold anything.
      if ((length > width || length <= columns.at(-1)!) && !this.options.columns) {
        this.refuse(row.line, `has ${plural(length, 'cell')}, but the table has ${width} a row.`);
      }
      yield row;
    }
  }

  /** With `whole`, large integers come as bigints. */
  number(row: Row, column: number, whole: boolean): ScalarValue {
    const cell = row.cells[column] ?? '';
    // Where a semicolon separates, 1.234 is as likely to be a thousand and more.
    if (!this.mark && isAmbiguous(cell) && (cell.includes(',') || this.separator === ';')) {
      const cause = `can be read in two ways. Add "decimal": "." or "decimal": ",".`;
      this.refuseCell(row, column, cause);
    }
    if (!this.mark && /[.,]/.test(cell)) this.mark = markShownBy(cell) ?? '.';
    const value = parseCell(cell, this.mark ?? '.', whole);
    if (value !== undefined) return value;
    if (!cell) {
      return this.refuse(row.line, `has nothing in ${this.label(column)}. Write a number, or nan.`);
    }
    const cause = markShownBy(cell)
      ? `is not a number with the table's decimal mark, "${this.mark}".`
      : 'is not a number. To leave a column out, list the others in "columns".';
    return this.refuseCell(row, column, cause);
  }

  refuseCell({ line, cells }: Row, column: number, cause: string): never {
    return this.refuse(
      line,
      `has ${quote(cells[column]!)} in ${this.label(column)}, which ${cause}`,
    );
  }

  private label(column: number): string {
    const name = this.layout.names?.[column];
    return `column ${column + 1}${name ? ` (${quote(name)})` : ''}`;
  }

  private refuse(line: number, fault: string): never {
    return fail('input', `Line ${line} of ${this.file.name} ${fault}`);
  }

  private *split(lines: Iterable<Line>, toTheEnd: boolean): Generator<Row> {
    let open: Line | undefined;
    for (const next of lines) {
      if (!open && isComment(next.text)) continue;
      const line: Line = open ? { ...open, text: `${open.text}\n${next.text}` } : next;
      const cells = splitCells(line.text, this.separator);
      open = cells ? undefined : line;
      if (cells?.length) yield { line: line.number, cells };
      if (open && next.number - open.number > MAX_QUOTED_LINES) break;
    }
    if (open && toTheEnd) this.refuse(open.number, 'opens a quote that is never closed.');
  }
}
