import { splitCells, SEPARATORS, type Row } from './table-cells';
import { isNumeric } from './table-numbers';

/** A line above the numbers that has a name for each column. */
export interface Heading {
  readonly line: number;
  readonly names: readonly string[];
  /** It may as well be a remark of that many words: it has another separator, or a header follows. */
  readonly loose?: boolean;
}

const UNIT = new RegExp(
  String.raw`^(?:[([].*[)\]]|[-–—=:+%1]+|.*[/^°²³µμ�].*|[nmck]?[mgsKVAWNJ]|[kMG]?(?:Hz|Pa|eV)|deg\w?|rad|sec|min|mol|bar|px|dB|ppm|none|units?)$`,
);
const MISSING = /^(?:#?n\/?a|null|none|nil|missing|\?|\*+|#[a-z/0]+[!?])$/i;

/** Whether a cell says that its value is missing. */
export const isMissing = (cell: string): boolean => MISSING.test(cell);

/** Units, or a rule of dashes. */
export function holdsUnits(cells: readonly string[]): boolean {
  const filled = cells.filter(Boolean);
  return filled.filter((cell) => UNIT.test(cell)).length * 2 >= filled.length;
}

/** Whether a row that was passed over may be numbers with a slip in them. */
export function resemblesData(cells: readonly string[]): boolean {
  const isValue = (cell: string) => isNumeric(cell) && /\d/.test(cell);
  // 1 is the unit of a pure number.
  const numbers = cells
    .filter(isValue)
    .filter((cell) => cell !== '1' || !holdsUnits(cells.filter((c) => c !== '1')));
  if (numbers.length) return true;
  return (
    cells.every((cell) => !cell || MISSING.test(cell) || /^[-+.]?\d[^/^]*$/.test(cell)) &&
    cells.length > 0
  );
}

/** Where spaces separate, a name may have spaces too: `time (s)`, or `total mass` between wider gaps. */
function spacedNames(text: string): string[][] {
  const words = splitCells(text, ' ') ?? [];
  const gapped = text.trim().split(/\s{2,}|\t/);
  const withUnits =
    text.match(/[^\s([]+(?:\s?(?:\([^()]*\)|\[[^[\]]*\])\S*)?|\([^()]*\)|\[[^[\]]*\]/g) ?? [];
  return [words, gapped, withUnits];
}

/** R and pandas write no name above the names of the rows. */
function lacksIndexName({ text }: Row, data: readonly Row[]): boolean {
  const [first] = data as [Row];
  const quoted = first.text.startsWith('"') && !first.text.endsWith('"') && text.startsWith('"');
  const indented = text.search(/\S/) > first.text.search(/\S\s/) && first.text.includes(' ');
  return quoted || indented;
}

/** The names that a row has for the columns of `data`, if it has as many. */
export function namesIn(row: Row, separator: string, width: number, data: readonly Row[]) {
  const { text, cells } = row;
  if (separator !== ' ' && cells.length >= width) return cells;
  const splits = separator === ' ' ? spacedNames(text) : [cells];
  const fitting = splits.find(({ length }) => length === width);
  if (fitting) return fitting;
  // A last column of remarks may be empty in most rows.
  if (cells.length > width && data.some((other) => other.cells.length === cells.length))
    return cells;
  const short = splits.find(({ length }) => length === width - 1);
  return short && lacksIndexName(row, data) ? ['', ...short] : undefined;
}

/** A header that was typed, or `numpy.savetxt`'s comment, may have any separator. */
export function typedHeading(
  line: number,
  text: string,
  separator: string,
  width: number,
): Heading[] {
  const bare = text.replace(/^\s*(?:#+|%+|\/\/) */, '');
  const texts = [bare, bare.replace(/^\w+: +/, ''), bare.trimStart()];
  for (const used of new Set([separator, ...SEPARATORS])) {
    const names = texts
      .flatMap((all) => (used === ' ' ? spacedNames(all) : [splitCells(all, used) ?? []]))
      .find(({ length }) => length === width);
    if (names) return [{ line, names, loose: used !== separator }];
  }
  return [];
}
