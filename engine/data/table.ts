import { plural } from '../../shared/format';
import type { FileOptions } from '../../shared/job/schema';
import { fail, type Fix, type ProblemDetails } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import { isReplaced, SAVE_AS_UTF8 } from '../../shared/text/utf8';
import type { Lane } from '../../shared/types/model';
import type { ScalarValue } from '../../shared/types/scalars';
import { finderOf } from './column-names';
import type { Columns } from './columns';
import type { InputFile } from './files';
import { optionFix, type Reading } from './reading';
import { adviceOnGap, adviceOnLength, adviceOnText, hasPlace, markFixes } from './table-advice';
import { findSeparator, isComment, splitCells, type Line, type Row } from './table-cells';
import { isMissing, type Heading } from './table-header';
import { findLayout, type TableLayout } from './table-layout';
import { linesOf, SAMPLE, sampleOf, withoutFooter } from './table-lines';
import { isAmbiguous, markShownBy, parseCell, type DecimalMark } from './table-numbers';

const MAX_QUOTED_LINES = 100;

/** Of the lines that may be the header, the one with the most of the names that the job wants. */
function headerWith({ header, headings }: TableLayout, wanted: readonly string[]) {
  if (!wanted.length) return header;
  const scores = headings.map(({ names, loose }) => {
    const find = finderOf(names);
    const found = wanted.filter((name) => find(name).length).length;
    return loose && found * 2 <= wanted.length ? 0 : found;
  });
  const best = Math.max(0, ...scores);
  return best ? headings[scores.indexOf(best)] : header;
}

/** A CSV or TSV file: its rows of numbers, without the titles, comments and empty rows. */
export class Table implements Columns {
  readonly file: string;
  readonly separator: string;
  readonly layout: TableLayout;
  readonly header?: Heading;
  readonly width: number;
  readonly names?: readonly string[];
  readonly numeric: readonly number[];
  readonly nameless?: string;
  /** As far as the rows read so far show it. */
  mark: DecimalMark | undefined;

  /** `lanes` are those of the buffer's element, whose names a header is expected to have. */
  constructor(
    readonly input: InputFile,
    readonly options: Pick<Reading, keyof FileOptions | 'path'>,
    readonly lanes: readonly Lane[] = [],
  ) {
    this.file = input.name;
    const sample = sampleOf(this.lines(options.skip ?? 0));
    // Excel's way to name the separator.
    const declared = /^"?sep=(.)"?$/i.exec(sample[0]?.text ?? '')?.[1];
    this.separator = options.separator ?? declared ?? findSeparator(sample, options.decimal);
    const rows = [...this.split(sample, false)];
    const layout = (this.layout =
      findLayout(sample, rows, this.separator, options.missing !== undefined) ??
      this.refuseText(rows));
    const fields = lanes.flatMap(({ name }) => name || []);
    const wanted = options.columns?.filter((column) => typeof column === 'string') ?? fields;
    this.header = headerWith(layout, wanted);
    this.names = this.header?.names;
    this.width = layout.width;
    this.numeric = layout.columns;
    if (layout.misfit) {
      const { line, cells } = layout.misfit;
      const count = plural(cells.length, this.separator === ' ' ? 'word' : 'cell');
      const more = cells.length > this.width ? 'more' : 'fewer';
      this.nameless =
        `If line ${line} is its header, that has ${count}, ${more} than the ${plural(this.width, 'cell')} of a row, ` +
        'so the names may belong to other columns. Give numbers from 1 in "columns".';
    } else if (options.skip) {
      this.nameless = `It has no header below the ${plural(options.skip, 'line')} skipped. If "skip" passes over one, lower it.`;
    }

    const cells = rows
      .filter(({ line }) => line >= layout.start)
      .flatMap((row) => layout.columns.map((column) => row.cells[column] ?? ''));
    const shown = cells.find(markShownBy);
    this.mark = options.decimal ?? (shown === undefined ? undefined : markShownBy(shown));
  }

  /** Its rows as they stand, whatever is wrong with them. */
  uncheckedRows(toTheEnd = false): Generator<Row> {
    return this.split(this.lines(this.layout.start - 1), toTheEnd);
  }

  *rows(): Generator<Row> {
    const { width, columns } = this.layout;
    const fills = this.options.missing !== undefined;
    for (const row of this.uncheckedRows(true)) {
      const { length } = row.cells;
      const short = length <= columns.at(-1)! && !(fills && hasPlace(this, row, columns.at(-1)!));
      // With "columns", the rest of a row may hold anything.
      if ((length > width || short) && !this.options.columns) {
        const fault = `has ${plural(length, 'cell')}, but the table has ${width} a row: ${quote(row.text.trim())}.`;
        this.refuse(row.line, fault, adviceOnLength(this, row));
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
      const fixes = (['.', ','] as const).map((decimal): Fix =>
        optionFix(this.options, `Read it as ${parseCell(cell, decimal)}`, { decimal }),
      );
      this.refuseCell(row, column, cause, { fixes });
    }
    if (!this.mark && /[.,]/.test(cell)) this.mark = markShownBy(cell) ?? '.';
    const value = parseCell(cell, this.mark ?? '.', whole);
    if (value !== undefined) return value;
    const { missing } = this.options;
    const isGap = missing !== undefined && (cell ? isMissing(cell) : hasPlace(this, row, column));
    return isGap ? Number(missing) : this.refuseNumber(row, column);
  }

  /** Says why a cell is no number. */
  refuseNumber(row: Row, column: number): never {
    const cell = row.cells[column] ?? '';
    if (!cell) {
      return this.refuse(
        row.line,
        `has nothing in ${this.label(row.line, column)}. Write a number or, for a float, nan.`,
        adviceOnGap(this, row, column),
      );
    }
    if (isReplaced(cell)) return this.refuseCell(row, column, `is not a number. ${SAVE_AS_UTF8}`);
    if (markShownBy(cell)) {
      const cause = `is not a number with the table's decimal mark, "${this.mark}".`;
      return this.refuseCell(row, column, cause, { fixes: markFixes(this, cell) });
    }
    if (/^[-+]?[\d.]+e\+?\d+$/i.test(cell) && Math.abs(Number(cell)) === Infinity)
      return this.refuseCell(row, column, 'is too large for any type.');
    return this.refuseCell(row, column, 'is not a number.', adviceOnText(this, row, column));
  }

  refuseCell({ line, cells }: Row, column: number, cause: string, details?: ProblemDetails): never {
    return this.refuse(
      line,
      `has ${quote(cells[column] ?? '')} in ${this.label(line, column)}, which ${cause}`,
      details,
    );
  }

  private lines(skip: number): Generator<Line> {
    return withoutFooter(linesOf(this.input, skip), this.options.footer);
  }

  private label(line: number, column: number): string {
    const name = line !== this.header?.line && this.names?.[column];
    return `column ${column + 1}${name ? ` (${quote(name)})` : ''}`;
  }

  private refuse(line: number, fault: string, details?: ProblemDetails): never {
    return fail('input', `Line ${line} of ${this.file} ${fault}`, details);
  }

  private refuseText(rows: readonly Row[]): never {
    const { skip, footer, separator } = this.options;
    const last = rows.at(-1);
    const part = rows.length < SAMPLE.lines ? '' : ` up to line ${last!.line}`;
    const message =
      `${this.file} has no row of numbers${skip ? ` after the ${plural(skip, 'line')} skipped` : ''}${part}` +
      (footer ? ` above its "footer" of ${plural(footer, 'line')}` : '') +
      `${separator ? ` with the separator ${quote(separator)}` : ''}.` +
      (last ? ` Line ${last.line} is ${quote(last.text.trim())}.` : '');
    const hints = [
      ...(last && isReplaced(last.text) ? [SAVE_AS_UTF8] : []),
      ...(part ? ['If the numbers come later, give the lines above them in "skip".'] : []),
      'If its bytes are the data, add "format": "raw".',
    ];
    return fail('input', message, { hints });
  }

  private *split(lines: Iterable<Line>, toTheEnd: boolean): Generator<Row> {
    let open: Line | undefined;
    for (const next of lines) {
      if (!open && isComment(next.text)) continue;
      const line: Line = open ? { ...open, text: `${open.text}\n${next.text}` } : next;
      const cells = splitCells(line.text, this.separator);
      open = cells ? undefined : line;
      if (cells?.length) yield { line: line.number, text: line.text, cells };
      if (open && next.number - open.number > MAX_QUOTED_LINES) break;
    }
    if (open && toTheEnd) this.refuse(open.number, 'opens a quote that is never closed.');
  }
}
