import { formatCount, plural } from '../../shared/format';
import { fail, type ProblemDetails } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import { didYouMean } from '../../shared/text/suggest';
import { isReplaced, SAVE_AS_UTF8 } from '../../shared/text/utf8';
import { finderOf, keyOf, listNames } from './column-names';
import { describeBuffer, type DataBuffer } from './fit';
import { isExpectation, MAX_FIXES, optionFix, type Reading } from './reading';

/** A table's columns, or the fields of a file's records. */
export interface Columns {
  readonly file: string;
  readonly width: number;
  readonly names?: readonly string[];
  /** The sentence that says why there are no names. */
  readonly nameless?: string;
}

export type Advice = Pick<ProblemDetails, 'hints' | 'fixes'>;

/** How a job best names a column: by its name, if that is its alone. */
export function choiceOf({ names = [] }: Columns, column: number): string | number {
  const name = names[column];
  const own = name && !isReplaced(name) && names.indexOf(name) === names.lastIndexOf(name);
  return own ? name : column + 1;
}

function chooseByName(table: Columns, reading: Reading) {
  const { file, names = [], nameless = 'No header was found, so give numbers from 1.' } = table;
  const find = finderOf(names);
  let keys: string[] | undefined;

  return (name: string, position: number): readonly number[] => {
    const found = find(name);
    if (found.length > 1) {
      const numbers = found.map((column) => column + 1);
      const fixes = numbers.slice(0, MAX_FIXES).map((value) => ({
        title: `Read column ${value}`,
        job: [{ path: [...reading.path, 'columns', position], value }],
      }));
      const message = `${quote(name)} is ambiguous: ${file} has it as columns ${listNames(numbers.map(String))}. Choose one by its number.`;
      fail('input', message, { fixes });
    }
    if (found.length) return found;
    keys ??= names.map(keyOf);
    const starts = [`${keyOf(name)}.`, `${keyOf(name)}[`];
    const parts = keys.flatMap((key, i) => (starts.some((s) => key.startsWith(s)) ? [i] : []));
    if (parts.length) return parts;
    const garbled = /[^\0-\x7f]/.test(name) && names.find(isReplaced);
    const help = garbled
      ? ` Its header has ${quote(garbled)}. ${SAVE_AS_UTF8}`
      : names.length
        ? didYouMean(name, names) || ` It has: ${listNames(names)}.`
        : ` ${nameless}`;
    return fail('input', `${file} has no column ${quote(name)}.${help}`);
  };
}

/** The indices of the chosen columns. A name also chooses all that it holds, as `pos` does `pos.x`. */
export function chooseColumns(table: Columns, reading: Reading): number[] | undefined {
  if (!reading.columns) return undefined;
  const { file, width } = table;
  const byName = chooseByName(table, reading);
  return reading.columns.flatMap((column, position) => {
    if (typeof column === 'string') return byName(column, position);
    if (column <= width) return [column - 1];
    return fail('input', `${file} has no column ${column}: it has ${plural(width, 'column')}.`);
  });
}

/** The parts of complex numbers do take turns in a list. */
const COMPLEX = /^(?:re(?:al)?,im(?:ag(?:inary)?)?|i,q)$/i;

/**
 * Several columns for a list of scalars are seldom meant to take turns in it, unless they are a
 * matrix's. `columns` are those that would be read, of `rows` each.
 */
export function askWhichColumn(
  table: Columns,
  columns: readonly number[],
  rows: number,
  buffer: DataBuffer,
  reading: Reading,
  other: Advice = {},
): void {
  const { file, names } = table;
  const isList = buffer.type.kind === 'scalar' && buffer.shape.includes(buffer.length);
  if (!isList || reading.columns || columns.length < 2) return;
  const oneFits = rows === buffer.length;
  const allFit = rows > 1 && rows * columns.length === buffer.length && !isExpectation(reading);
  if (allFit && COMPLEX.test(columns.map((column) => names?.[column]).join())) return;
  if (!oneFits && !(allFit && (names || columns.length === 2))) return;

  const resize = oneFits
    ? []
    : buffer.shape.length === 1 && reading.resize && [reading.resize(rows)];
  const shortened = oneFits ? '' : `, and make ${buffer.name} ${formatCount(rows)} long`;
  const fixes = !resize
    ? []
    : columns.slice(0, MAX_FIXES).map((column) => {
        const choice = choiceOf(table, column);
        return optionFix(
          reading,
          `Read column ${choice}${shortened}`,
          { columns: [choice] },
          ...resize,
        );
      });
  const all = { columns: columns.map((column) => column + 1) };
  if (allFit) fixes.push(optionFix(reading, 'Read every column, row after row', all));
  const listed = names ? ` (${listNames(columns.map((column) => names[column]!))})` : '';
  const message =
    `${file} holds ${plural(rows, 'row')} of ${plural(columns.length, 'column')}${listed}, but ${describeBuffer(buffer)}` +
    `${allFit ? ', so the columns take turns in it' : ''}. Which column is meant? Name it in "columns"${shortened}.`;
  const hints = allFit
    ? [
        'A shorter buffer may need a smaller launch. If they should take turns, list them all in "columns".',
      ]
    : [];
  const details = {
    hints: [...hints, ...(other.hints ?? [])],
    fixes: [...fixes, ...(other.fixes ?? [])],
  };
  // Kernels often take a table of samples, or a matrix, as one flat list.
  if (allFit && !(names && columns.length === 2)) reading.warn(message, details);
  else fail('input', message, details);
}
