import { countNumbers, isComment, type Line, type Row } from './table-cells';
import {
  holdsUnits,
  isMissing,
  namesIn,
  resemblesData,
  typedHeading,
  type Heading,
} from './table-header';
import { isNumeric } from './table-numbers';

export interface TableLayout {
  /** The line of the first row of numbers. */
  readonly start: number;
  readonly width: number;
  /** Each line that may be the header, the likeliest first. */
  readonly headings: readonly Heading[];
  /** The likeliest, if there is a likely one. */
  readonly header?: Heading;
  /** The last row that was passed over. */
  readonly above?: Row;
  /** That row is below the header, and has labels but no numbers. */
  readonly labelsAbove: boolean;
  /** The row that stands where a header would, but has more or fewer cells than the table. */
  readonly misfit?: Row;
  /** Those with data. Left out are empty ones, labels, and a data frame's unnamed index. */
  readonly columns: readonly number[];
  /** The first column is left out as an index, though it may be data. */
  readonly doubtfulIndex: boolean;
}

/** The value that occurs most. A tie goes to the later one, as titles come first. */
function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  let best = 0;
  for (const value of values) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.get(value)! >= (counts.get(best) ?? 0)) best = value;
  }
  return best;
}

const countsUp = (cells: readonly (string | undefined)[], from: number) =>
  cells.every((cell, i) => cell === String(from + i));

function isIndex(rows: readonly Row[]): boolean {
  const index = rows.map(({ cells }) => cells[0]);
  return index.length > 0 && (countsUp(index, 0) || countsUp(index, 1));
}

/** Rows that were filtered or sorted keep their numbers. */
const hasRowNumbers = (rows: readonly Row[]): boolean =>
  new Set(rows.map(({ cells }) => cells[0]!).filter((cell) => /^\d+$/.test(cell))).size ===
  rows.length;

/** The header is the last row above the numbers, but for units. `rows` go upwards. */
function findHeader(rows: readonly Row[], separator: string, width: number, data: readonly Row[]) {
  const headings = rows.map((row) => {
    const names = namesIn(row, separator, width, data);
    return names && { line: row.line, names };
  });
  const plain = rows.findIndex(({ cells }) => !holdsUnits(cells) && !resemblesData(cells));
  const passed = headings.slice(0, plain < 0 ? undefined : plain + 1);
  return {
    header: passed.filter(Boolean).at(-1),
    headings: headings.flatMap((heading) => heading ?? []),
    misfit: headings[plain] ? undefined : rows[plain],
  };
}

function holdsNumbers(cells: readonly string[]): boolean {
  // `1D5` is a number in Fortran, and a label among other labels.
  const isSure = (cell: string) => isNumeric(cell) && !/^\d+[dq]\d+$/i.test(cell);
  return cells.some(isSure) || cells.every(isNumeric);
}

/** How many rows just above row `first` may be data, with labels and with gaps among its numbers. */
function rowsWithGaps(rows: readonly Row[], first: number, width: number, withGaps: boolean) {
  const numeric = rows[first]!.cells.flatMap((cell, column) => (isNumeric(cell) ? column : []));
  const cellsOf = (i: number) => numeric.map((column) => rows[i]!.cells[column] ?? '');
  const fits = (cell: string) => !cell || (withGaps && (isMissing(cell) || isNumeric(cell)));
  let top = first;
  while (top > 0 && cellsOf(top - 1).every(fits)) top--;
  // With no header above them, those that have only labels are titles.
  if ((rows[top - 1]?.cells.length ?? 0) < width)
    while (top < first && !cellsOf(top).some(isNumeric)) top++;
  return first - top;
}

/**
 * Finds the numbers below the titles and the header, from a table's first lines and their rows.
 * `withGaps` says that a cell such as n/a stands for a number.
 */
export function findLayout(
  lines: readonly Line[],
  rows: readonly Row[],
  separator: string,
  withGaps = false,
): TableLayout | undefined {
  const counts = rows.map(({ cells }) => countNumbers(cells));
  const usual = commonest(counts.filter(Boolean));
  if (!usual) return undefined;
  const width = commonest(rows.filter((_, i) => counts[i] === usual).map((r) => r.cells.length));
  // A first row with a typo or a gap is data too, so that it is reported and not passed over.
  let first = rows.findIndex(
    ({ cells }, i) =>
      counts[i] === cells.filter(Boolean).length ||
      (cells.length >= width && counts[i]! * 2 > usual) ||
      (withGaps && cells.length >= width && cells.some(isMissing) && resemblesData(cells)),
  );
  // A row of labels alone may as well name a group of rows, or pandas' index.
  const gapped = rowsWithGaps(rows, first, width, withGaps);
  if (withGaps) first -= gapped;
  const labelsOnly = withGaps ? 0 : gapped;
  // pandas numbers the columns that have no names.
  const [corner, ...labels] = rows[first]!.cells;
  const numbered = corner === '' && countsUp(labels, 0) && isIndex(rows.slice(first + 1));
  if (numbered) first++;

  const data = rows.slice(first);
  const start = data[0]!.line;
  const above = numbered ? [] : rows.slice(0, first).reverse();
  const { header, headings, misfit } = findHeader(above.slice(labelsOnly), separator, width, data);
  const names = header?.names;
  const unnamed = /^(Unnamed: 0)?$/.test(names?.[0] ?? '?');
  const indexed = numbered || (unnamed && hasRowNumbers(data));
  const all = Array.from({ length: names?.length ?? width }, (_, column) => column);
  const columns = all.slice(indexed ? 1 : 0).filter((column) => {
    const cells = data.map((row) => row.cells[column] ?? '');
    // Without a header, text may be a typo in a column of numbers.
    return names ? holdsNumbers(cells) : cells.some(Boolean);
  });
  if (!columns.length) return undefined;

  const comments = lines.filter(({ number, text }) => number < start && isComment(text)).reverse();
  const typed = (line: number, text: string) => typedHeading(line, text, separator, all.length);
  const commented = comments.slice(0, 8).flatMap(({ number, text }) => typed(number, text));
  const firm = header ? [] : commented.filter(({ loose }) => !loose);
  const likeliest = header ?? firm.find(({ names }) => !holdsUnits(names)) ?? firm[0];
  const others = [
    ...commented,
    ...above.slice(0, 8).flatMap(({ line, text }) => typed(line, text)),
  ];
  const loose = others.map((heading) => ({ ...heading, loose: true }));
  return {
    start,
    width: all.length,
    header: likeliest,
    headings: [...new Set([likeliest ?? [], headings, firm, loose].flat())],
    above: above[0],
    labelsAbove: labelsOnly > 0,
    misfit,
    columns,
    doubtfulIndex: indexed && !numbered && !(isIndex(data) && above[0]!.cells[0] === ''),
  };
}
