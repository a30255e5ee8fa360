import type { FileOptions } from '../../shared/job/schema';
import type { Row } from './table-cells';
import type { Heading } from './table-header';
import type { TableLayout } from './table-layout';
import { isNumeric } from './table-numbers';

/** What is known of a table when one of its rows is refused. */
interface Found {
  readonly separator: string;
  readonly layout: TableLayout;
  readonly header?: Heading;
}

const SUMMARY = /^(?:grand )?(?:totals?|sum|mean|average)\b/i;

/** The cell that says that a row sums up the others. */
export const summaryIn = ({ cells }: Row) => cells.find((cell) => SUMMARY.test(cell));

export const DECIMAL_COMMA = 'If the comma is a decimal mark, add "decimal": ",".';

/** To skip a line is to skip those above it, and without the header's names fields go by order. */
export const adviceToSkip = ({ layout, header }: Found, line: number): string[] =>
  line <= layout.start && !(header && header.line < line)
    ? [`If line ${line} is a title or a header, add "skip": ${line}.`]
    : [];

/** For a row that may be no data at all. */
export function adviceOnLine(table: Found, row: Row): string[] {
  if (summaryIn(row)) return [`If line ${row.line} sums up the others, remove it.`];
  const isRemark = row.line > table.layout.start && !row.cells.some(isNumeric);
  return isRemark
    ? [`If line ${row.line} is no data, remove it or begin it with #.`]
    : adviceToSkip(table, row.line);
}

/** For a row with more or fewer cells than the others. */
export function adviceOnLength(table: Found, row: Row, options: FileOptions): string[] {
  const mayBeOneNumber =
    table.separator === ',' &&
    table.layout.width <= 2 &&
    !options.separator &&
    /^\s*[-+]?\d+(?:,\d+)?\s*$/.test(row.text);
  return [...(mayBeOneNumber ? [DECIMAL_COMMA] : []), ...adviceOnLine(table, row)];
}

/** For a row with text in a column of numbers. */
export function adviceOnText(table: Found, row: Row, column: number, options: FileOptions) {
  const othersHold = table.layout.columns.some(
    (i) => i !== column && isNumeric(row.cells[i] ?? ''),
  );
  const leaveOut = othersHold && !options.columns && !summaryIn(row);
  return [
    ...adviceOnLine(table, row),
    ...(leaveOut ? ['To leave a column out, list the others in "columns".'] : []),
  ];
}
