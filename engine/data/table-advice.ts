import type { FileOptions } from '../../shared/job/schema';
import type { Fix } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import type { Lane } from '../../shared/types/model';
import { isInteger } from '../../shared/types/scalars';
import { choiceOf, type Advice, type Columns } from './columns';
import type { InputFile } from './files';
import { optionFix, type Reading } from './reading';
import { splitCells, type Row } from './table-cells';
import { isMissing, resemblesData, type Heading } from './table-header';
import type { TableLayout } from './table-layout';
import { hasCells, linesOf } from './table-lines';
import { isNumeric, markShownBy, parseCell } from './table-numbers';

/** What is known of a table when one of its rows is refused. */
interface Found extends Columns {
  readonly input: InputFile;
  readonly options: Pick<Reading, keyof FileOptions | 'path'>;
  readonly lanes: readonly Lane[];
  readonly separator: string;
  readonly layout: TableLayout;
  readonly header?: Heading;
}

const SUMMARY = /^(?:grand )?(?:totals?|sum|mean|average)\b/i;
/** What may follow a total. */
const STATISTIC =
  /^(?:std|stdev|standard|deviation|variance|median|min|max|minimum|maximum|count|avg)\b/i;
const MAX_FOOTER_LINES = 20;

export const joined = (...all: Advice[]): Required<Advice> => ({
  hints: all.flatMap(({ hints = [] }) => hints),
  fixes: all.flatMap(({ fixes = [] }) => fixes),
});

/** The cell that says that a row sums up the others. */
export const summaryIn = ({ cells }: Pick<Row, 'cells'>) =>
  cells.find((cell) => SUMMARY.test(cell));

export const DECIMAL_COMMA = 'If the comma is a decimal mark, add "decimal": ",".';

/** Whether a row's separators mark off that column. Between spaces, an empty cell leaves no trace. */
export const hasPlace = ({ separator }: Found, { text }: Row, column: number): boolean =>
  separator !== ' ' && splitCells(`${text}${separator}.`, separator)!.length - 1 > column;

/** To skip a line is to skip those above it, and without the header's names fields go by order. */
export function adviceToSkip({ layout, header, options }: Found, line: number): Advice {
  if (line > layout.start || (header && header.line < line)) return {};
  const title = line > 1 ? `Skip lines 1 to ${line}` : 'Skip line 1';
  return {
    hints: [`If line ${line} is a title or a header, add "skip": ${line}.`],
    fixes: [optionFix(options, title, { skip: line })],
  };
}

/** How to leave out a row and those below it, if they are few and none of them looks like data. */
export function footerFrom({ input, separator, layout, options }: Found, row: Row) {
  if (row.line <= layout.start) return undefined;
  const isRemark = (cells: readonly string[]) => summaryIn({ cells }) || !resemblesData(cells);
  const lines: number[] = [];
  for (const { number, text } of linesOf(input, row.line - 1)) {
    if (!hasCells(text)) continue;
    if (lines.push(number) > MAX_FOOTER_LINES + (options.footer ?? 0)) return undefined;
    const cells = splitCells(text, separator) ?? [text];
    // A lone cell of words is a remark, though it has a number.
    const labelled = summaryIn(row) && STATISTIC.test(cells[0] ?? '');
    const isProse = cells.length === 1 && /\p{L}{3}/u.test(text) && /\S\s+\S/.test(text);
    if (!isRemark(cells) && !labelled && !isProse) return undefined;
  }
  const which =
    lines.length > 1 ? `lines ${row.line} to ${lines.at(-1)}, from` : `line ${row.line},`;
  const title = `Leave out ${which} ${quote(row.text.trim())}`;
  return { title, options: { footer: lines.length } };
}

/** For a row that may be no data at all. */
function adviceOnLine(table: Found, row: Row): Advice {
  const isRemark = row.line > table.layout.start && !row.cells.some(isNumeric);
  if (!summaryIn(row) && !isRemark) return adviceToSkip(table, row.line);
  const footer = footerFrom(table, row);
  const hint = summaryIn(row)
    ? `If line ${row.line} sums up the others, remove it.`
    : `If line ${row.line} is no data, remove it or begin it with #.`;
  return {
    hints: [hint],
    fixes: footer && [optionFix(table.options, footer.title, footer.options)],
  };
}

/** For a cell that is empty or says so. An integer has no nan. */
export function gapFixes(table: Found, row: Row, column: number): Fix[] {
  const cell = row.cells[column];
  const isGap = cell ? isMissing(cell) : hasPlace(table, row, column);
  if (!isGap || summaryIn(row) || table.options.missing !== undefined) return [];
  const values = table.lanes.some(({ scalar }) => isInteger(scalar)) ? [0] : (['nan', 0] as const);
  return values.map((missing) =>
    optionFix(table.options, `Read missing values as ${missing}`, { missing }),
  );
}

export const adviceOnGap = (table: Found, row: Row, column: number): Advice =>
  joined({ fixes: gapFixes(table, row, column) }, adviceOnLine(table, row));

/** For a row with more or fewer cells than the others. */
export function adviceOnLength(table: Found, row: Row): Advice {
  const { separator, layout, options } = table;
  const mayBeOneNumber =
    separator === ',' &&
    layout.width <= 2 &&
    !options.separator &&
    /^\s*[-+]?\d+(?:,\d+)?\s*$/.test(row.text);
  // Under two names, the commas separate.
  const fixes =
    table.names?.length === 2
      ? []
      : [optionFix(options, 'Read its commas as decimal marks', { decimal: ',' })];
  const commas = mayBeOneNumber ? { hints: [DECIMAL_COMMA], fixes } : {};
  const gaps = row.cells.length < layout.width ? gapFixes(table, row, layout.columns.at(-1)!) : [];
  return joined(commas, { fixes: gaps }, adviceOnLine(table, row));
}

/** For a row with text in a column of numbers. */
export function adviceOnText(table: Found, row: Row, column: number): Advice {
  const { layout, options } = table;
  const others = layout.columns.filter((i) => i !== column);
  const advice = adviceOnGap(table, row, column);
  if (options.columns || summaryIn(row) || !others.some((i) => isNumeric(row.cells[i] ?? '')))
    return advice;
  const columns = others.map((i) => choiceOf(table, i));
  return joined(advice, {
    hints: ['To leave a column out, list the others in "columns".'],
    // The others must still make whole elements.
    fixes:
      others.length % (table.lanes.length || 1)
        ? []
        : [optionFix(options, `Leave out column ${choiceOf(table, column)}`, { columns })],
  });
}

/** For a number with the other decimal mark. That helps only if the job chose the mark, and not other cells. */
export function markFixes({ options }: Found, cell: string): Fix[] {
  const decimal = markShownBy(cell)!;
  const title = `Read ${cell} as ${parseCell(cell, decimal)}`;
  return options.decimal ? [optionFix(options, title, { decimal })] : [];
}
