import Papa from 'papaparse';
import { isNumeric } from './table-numbers';

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

/** By precedence, since a comma may also be a decimal mark and a space may be mere layout. */
const SEPARATORS = [';', '\t', '|', ',', ' '];

/** `#N/A` and `#DIV/0!` are a spreadsheet's cells. */
export const isComment = (text: string): boolean =>
  /^\s*(#(?!N\/A|[A-Z/0]+[!?])|%|\/\/)/.test(text);

/** Without the empty cells at its end. `undefined` if a quoted cell runs on past the text. */
export function splitCells(text: string, separator: string): string[] | undefined {
  let cells: string[];
  if (text.includes('"')) {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter: separator, newline: '\n' });
    if (errors[0]?.code === 'MissingQuotes') return undefined;
    cells = data[0] ?? [];
  } else {
    cells = text.split(separator);
  }
  cells = cells.map((cell) => cell.trim());
  if (separator === ' ') return cells.filter(Boolean);
  while (cells.at(-1) === '') cells.pop();
  return cells;
}

const countNumbers = (cells: readonly string[] = []) => cells.filter(isNumeric).length;

/** The first that most lines with numbers have, and that leaves numbers in them. */
export function findSeparator(lines: readonly Line[], decimal?: string): string {
  const candidates = SEPARATORS.filter((separator) => separator !== decimal);
  const texts = lines.map(({ text }) => text).filter((text) => !isComment(text));
  const scores = candidates.map(
    (separator) =>
      texts.filter((text) => {
        const cells = splitCells(text, separator) ?? [];
        // "1, 2" is a list, but "1,5 2,5" has decimal commas.
        const spaced = separator === ',' && /^\s*(\S+,\d\S* +)+\S+,\d\S*\s*$/.test(text);
        const cut = cells.length > 1 || text.trimEnd().endsWith(separator);
        return cut && countNumbers(cells) > 0 && !(spaced && !cells.every(isNumeric));
      }).length,
  );
  const single = texts.filter((text) => !text.includes(',') && isNumeric(text.trim())).length;
  const best = Math.max(...scores);
  const found = candidates.find((_, i) => scores[i]! * 2 > best && scores[i]! * 4 > single);
  return found ?? (decimal === ',' ? ';' : ',');
}

export interface TableLayout {
  /** The line of the first row of numbers. */
  readonly start: number;
  readonly width: number;
  readonly names?: readonly string[];
  /** Those with data. Left out are empty ones, labels, and a data frame's unnamed index. */
  readonly columns: readonly number[];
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

/** Finds the numbers below the titles and the header, from a table's first rows. */
export function findLayout(rows: readonly Row[]): TableLayout | undefined {
  const counts = rows.map(({ cells }) => countNumbers(cells));
  const usual = commonest(counts.filter(Boolean));
  if (!usual) return undefined;
  const width = commonest(rows.filter((_, i) => counts[i] === usual).map((r) => r.cells.length));
  // A first row with a typo or a gap is data too, so that it is reported and not passed over.
  let first = rows.findIndex(
    ({ cells }, i) =>
      counts[i] === cells.filter(Boolean).length ||
      (cells.length >= width && counts[i]! * 2 > usual),
  );
  const indexFrom = (row: number) => {
    const index = rows.slice(row).map(({ cells }) => cells[0]);
    return index.length > 0 && (countsUp(index, 0) || countsUp(index, 1));
  };
  // pandas numbers the columns that have no names.
  const [corner, ...labels] = rows[first]!.cells;
  const numbered = corner === '' && countsUp(labels, 0) && indexFrom(first + 1);
  if (numbered) first++;

  const above = rows[first - 1]?.cells ?? [];
  const names = above.length >= width && !numbered ? above : undefined;
  const data = rows.slice(first);
  const indexed = numbered || (names?.[0] === '' && indexFrom(first));
  // Without a header, text may be a typo in a column of numbers.
  const counted = names ? isNumeric : Boolean;
  const all = Array.from({ length: names?.length ?? width }, (_, column) => column);
  const columns = all
    .slice(indexed ? 1 : 0)
    .filter((column) => data.some(({ cells }) => counted(cells[column] ?? '')));
  return columns.length
    ? { start: rows[first]!.line, width: all.length, names, columns }
    : undefined;
}
