import Papa from 'papaparse';
import { isNumeric } from './table-numbers';

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}

export interface Row {
  readonly line: number;
  readonly text: string;
  readonly cells: readonly string[];
}

/** By precedence, since a comma may also be a decimal mark and a space may be mere layout. */
export const SEPARATORS = [';', '\t', '|', ',', ' '];

/** In Fortran's fixed widths, a minus sign may take the only space between two numbers. */
const RUN_TOGETHER = /(?<=\d[ED][-+]\d{2,3})(?=-\d?\.\d)/gi;

/** `#N/A` and `#DIV/0!` are a spreadsheet's cells. */
export const isComment = (text: string): boolean =>
  /^\s*(#(?!N\/A|[A-Z/0]+[!?])|%|\/\/)/.test(text);

/** Without the empty cells at its end. `undefined` if a quoted cell runs on past the text. */
export function splitCells(line: string, separator: string): string[] | undefined {
  const text = separator === ' ' ? line.replaceAll('\t', ' ').replace(RUN_TOGETHER, ' ') : line;
  let cells: string[];
  if (text.includes('"') && text.includes(separator)) {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter: separator, newline: '\n' });
    if (errors[0]?.code === 'MissingQuotes') return undefined;
    cells = data[0] ?? [];
  } else if (text.startsWith('"')) {
    // One cell. Papa Parse would search the rest of the line again at each quote.
    if (text.split('"').length % 2 === 0) return undefined;
    cells = [text.trimEnd().slice(1, -1).replaceAll('""', '"')];
  } else {
    cells = text.split(separator);
  }
  cells = cells.map((cell) => cell.trim());
  if (separator === ' ') return cells.filter(Boolean);
  while (cells.at(-1) === '') cells.pop();
  return cells;
}

export const countNumbers = (cells: readonly string[] = []): number =>
  cells.filter(isNumeric).length;

/** "1, 2" is a list, but "1,5 2,5" has decimal commas, and so has "1 2,5". */
function hasSpacedCommas(text: string): boolean {
  const words = text.trim().split(/ +/);
  const isDecimal = (word: string) => /.,\d/.test(word);
  return words.length > 1 && (words.every(isDecimal) || words.every(isNumeric));
}

/** The first that most lines with numbers have, and that leaves numbers in them. */
export function findSeparator(lines: readonly Line[], decimal?: string): string {
  const candidates = SEPARATORS.filter((separator) => separator !== decimal);
  const texts = lines.map(({ text }) => text).filter((text) => !isComment(text));
  const scores = candidates.map(
    (separator) =>
      texts.filter((text) => {
        if (!text.includes(separator)) return false;
        const cells = splitCells(text, separator) ?? [];
        const spaced = separator === ',' && hasSpacedCommas(text) && !cells.every(isNumeric);
        const cut = cells.length > 1 || text.trimEnd().endsWith(separator);
        return cut && cells.some(isNumeric) && !spaced;
      }).length,
  );
  const single = texts.filter((text) => !text.includes(',') && isNumeric(text.trim())).length;
  const best = Math.max(...scores);
  const found = candidates.find((_, i) => scores[i]! * 2 > best && scores[i]! * 4 > single);
  return found ?? (decimal === ',' ? ';' : ',');
}
