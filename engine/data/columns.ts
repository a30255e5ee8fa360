import { formatCount, plural } from '../../shared/format';
import { fail, type Fix, type ProblemDetails } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import { didYouMean, respell } from '../../shared/text/suggest';
import { isReplaced, SAVE_AS_UTF8 } from '../../shared/text/utf8';
import { finderOf, keyOf, listNames } from './column-names';
import { describeBuffer, type DataBuffer } from './fit';
import { isExpectation, MAX_FIXES, optionFix, resizeFixes, type Reading } from './reading';

/** A table's columns, or the fields of a file's records. */
export interface Columns {
  readonly file: string;
  readonly width: number;
  readonly names?: readonly string[];
  /** The indices of those that hold numbers. */
  readonly numeric: readonly number[];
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

/** For an entry of "columns" that finds none: a fix for each column of numbers that no other entry reads. */
function otherColumnFixes(table: Columns, reading: Reading, position: number): Fix[] {
  const { numeric, names } = table;
  const taken = (column: number) =>
    reading.columns!.some((entry) => entry === column + 1 || entry === names?.[column]);
  return numeric
    .filter((column) => !taken(column))
    .slice(0, MAX_FIXES)
    .map((column) => choiceOf(table, column))
    .map((value) => ({
      title: `Read column ${value} instead`,
      job: [{ path: [...reading.path, 'columns', position], value }],
    }));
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
    const unread = names.filter((other) => !reading.columns!.includes(other));
    const likely = respell(name, unread, [...reading.path, 'columns', position]) ?? [];
    const isLikely = ({ job }: Fix) => job![0]!.value === likely[0]?.job![0]!.value;
    const others = otherColumnFixes(table, reading, position).filter((fix) => !isLikely(fix));
    const fixes = [...likely, ...others];
    return fail('input', `${file} has no column ${quote(name)}.${help}`, { fixes });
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
    const fixes = otherColumnFixes(table, reading, position);
    const message = `${file} has no column ${column}: it has ${plural(width, 'column')}.`;
    return fail('input', message, { fixes });
  });
}

/** The parts of complex numbers do take turns in a list. */
const COMPLEX = /^(?:re(?:al)?,im(?:ag(?:inary)?)?|i,q)$/i;

/** One axis of scalars, of which the columns of a table are seldom meant to take turns in it. */
export const isList = ({ type, shape, length }: DataBuffer): boolean =>
  type.kind === 'scalar' && shape.includes(length);

/** A fix for each of `columns`, which reads it alone into a list that it then fills. */
export function oneColumnFixes(
  table: Columns,
  columns: readonly number[],
  rows: number,
  buffer: DataBuffer,
  reading: Reading,
): Fix[] {
  return columns.slice(0, MAX_FIXES).flatMap((column) => {
    const choice = choiceOf(table, column);
    const [title, options] = [`Read column ${choice}`, { columns: [choice] }];
    if (rows === buffer.length) return optionFix(reading, title, options);
    if (buffer.shape.length > 1) return [];
    return resizeFixes(reading, buffer.name, [rows], { title, options });
  });
}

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
  if (!isList(buffer) || reading.columns || columns.length < 2) return;
  const oneFits = rows === buffer.length;
  const allFit = rows > 1 && rows * columns.length === buffer.length && !isExpectation(reading);
  if (allFit && COMPLEX.test(columns.map((column) => names?.[column]).join())) return;
  if (!oneFits && !(allFit && (names || columns.length === 2))) return;

  const shortened = oneFits ? '' : `, and make ${buffer.name} ${formatCount(rows)} long`;
  const fixes = oneColumnFixes(table, columns, rows, buffer, reading);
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
