import { formatCount } from '../../shared/format';
import type { FileOptions } from '../../shared/job/schema';
import { ProblemError, unlessRefused, type Fix } from '../../shared/problem';
import { nameOfSeparator } from '../../shared/data/separators';
import type { InputFile } from './files';
import { optionFix, type Reading } from './reading';
import { Table } from './table';
import { findSeparator, SEPARATORS, splitCells } from './table-cells';
import { hasCells, linesOf, SAMPLE } from './table-lines';
import { isNumeric } from './table-numbers';

/** How far below a long preamble numbers are looked for. */
const MAX_PREAMBLE_LINES = 100_000;

/** The table under these options, if all the cells of its first rows are then numbers. */
function cleanTable(file: InputFile, options: Reading): Table | undefined {
  return unlessRefused(() => {
    const table = new Table(file, { ...options, columns: undefined });
    let count = 0;
    for (const row of table.rows()) {
      for (const column of table.numeric) table.number(row, column, false);
      if (++count === SAMPLE.lines) break;
    }
    return table;
  });
}

/** The lines above the first that is all numbers, but for the last of them, which may be the header. */
function preambleOf(file: InputFile, { decimal, separator }: FileOptions): number | undefined {
  let before = 1;
  for (const line of linesOf(file, 0)) {
    if (line.number > MAX_PREAMBLE_LINES) return undefined;
    if (!hasCells(line.text)) continue;
    const cells = splitCells(line.text, separator ?? findSeparator([line], decimal));
    if (cells?.every(isNumeric)) return before - 1;
    before = line.number;
  }
}

/** The other separators and numbers of lines to skip under which a table's first rows can be read. */
function layoutFixes(file: InputFile, reading: Reading): Fix[] {
  const given = cleanTable(file, reading);
  // A wrong separator can leave one column of numbers, with the rest taken for text.
  if (given && !reading.separator) return [];
  const found = reading.separator && cleanTable(file, { ...reading, separator: undefined });
  const separators = found ? [found.separator] : [...SEPARATORS, ':'];
  const fixes = separators.flatMap((separator) => {
    const { numeric = [] } = cleanTable(file, { ...reading, separator }) ?? {};
    const better = numeric.length > (given?.numeric.length ?? (found ? 0 : 1));
    if (!better || separator === reading.decimal) return [];
    return optionFix(reading, `Separate the cells at ${nameOfSeparator(separator)}`, { separator });
  });
  if (given || unlessRefused(() => new Table(file, reading))) return fixes;
  const skip = unlessRefused(() => preambleOf(file, reading));
  if (skip === undefined || !cleanTable(file, { ...reading, skip })) return fixes;
  const title = skip ? `Skip lines 1 to ${formatCount(skip)}` : 'Skip no lines';
  return [...fixes, optionFix(reading, title, { skip: skip || undefined })];
}

/** Runs `read`. If that refuses the table, the problem also offers the layouts that were tried and found to work. */
export function withLayoutFixes<T>(file: InputFile, reading: Reading, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    const more = layoutFixes(file, reading);
    throw new ProblemError(
      error.problems.map((problem) => ({ ...problem, fixes: [...more, ...(problem.fixes ?? [])] })),
    );
  }
}
