import { formatCount, formatShape, plural } from '../../shared/format';
import { fail } from '../../shared/problem';
import { volumeOf } from '../../shared/sizes';
import { didYouMean } from '../../shared/text/suggest';
import { lanesOf } from '../../shared/types/lanes';
import type { ClType, Lane } from '../../shared/types/model';

/** What a file is read into or written from. */
export interface DataBuffer {
  readonly name: string;
  readonly type: ClType;
  readonly shape: readonly number[];
  /** In elements. */
  readonly length: number;
}

/** Where each of an element's numbers in a file goes. A 3-vector's padding goes nowhere. */
export type Targets = readonly (Lane | undefined)[];

export const describeBuffer = ({ name, shape, type }: DataBuffer): string =>
  `buffer ${name} is ${formatShape(shape)} of ${type.name}`;

const MAX_LISTED = 12;
export const listNames = (names: readonly string[]): string =>
  names.slice(0, MAX_LISTED).join(', ') + (names.length > MAX_LISTED ? ', ...' : '');

/** The same for `Pos.x`, `pos.s0` and `pos[0]`. */
const keyOf = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/(?:^|\.)(?:([xyzw])|s([\da-f]))(?=$|[.[])/g, (_, letter: string, digit: string) =>
      letter ? `[${'xyzw'.indexOf(letter)}]` : `[${parseInt(digit, 16)}]`,
    );

function matchNames(names: readonly string[], lanes: readonly Lane[]): Targets {
  const exact = new Map(lanes.map((lane) => [lane.name, lane]));
  const loose = new Map(lanes.map((lane) => [keyOf(lane.name), lane]));
  return names.map((name) => exact.get(name) ?? loose.get(keyOf(name)));
}

/** Named columns go to the fields of those names. Failing that, numbers go in their order. */
export function targetsOf(
  file: string,
  { name, type }: DataBuffer,
  width: number | undefined,
  names?: readonly string[],
): Targets {
  const lanes = lanesOf(type);
  const padded = type.kind === 'vector' && type.width === 3 && width === 4;
  const inOrder = padded ? [...lanes, undefined] : lanes;
  if (!names || type.kind === 'scalar') return inOrder;

  const matched = matchNames(names, lanes);
  const found = matched.filter(Boolean);
  const keys = names.map(keyOf);
  const isPadding = (key: string) => key.endsWith('[3]') && keys.includes(`${key.slice(0, -2)}2]`);
  const complete = found.length === lanes.length && new Set(found).size === lanes.length;
  if (complete && matched.every((lane, i) => lane || isPadding(keys[i]!))) return matched;
  const fits = type.kind === 'vector' || names.length % lanes.length === 0;
  if (fits && matched.every((lane, i) => !lane || lane === lanes[i])) return inOrder;
  return fail(
    'input',
    `${file} has ${listNames(names)}, but each ${type.name} of buffer ${name} has ` +
      `${listNames(lanes.map((lane) => lane.name))}. Use the same names, or choose with "columns".`,
  );
}

/** The indices of the chosen columns. A name also chooses all that it holds, as `pos` does `pos.x`. */
export function chooseColumns(
  file: string,
  columns: readonly (string | number)[],
  width: number,
  names: readonly string[] = [],
): number[] {
  return columns.flatMap((column) => {
    if (typeof column === 'number') {
      if (column <= width) return [column - 1];
      return fail('input', `${file} has no column ${column}: it has ${plural(width, 'column')}.`);
    }
    if (names.includes(column)) return [names.indexOf(column)];
    const key = keyOf(column);
    const holds = (other: string) => [`${key}.`, `${key}[`].some((s) => `${other}.`.startsWith(s));
    const found = names.flatMap((name, i) => (holds(keyOf(name)) ? [i] : []));
    if (found.length) return found;
    const help = names.length
      ? didYouMean(column, names) || ` It has: ${listNames(names)}.`
      : ' It has no header, so give numbers from 1.';
    return fail('input', `${file} has no column "${column}".${help}`);
  });
}

/** The number of cells before each boundary between axes. */
const cutsOf = (shape: readonly number[]): number[] =>
  shape.map((_, axis) => volumeOf(shape.slice(0, axis + 1))).filter((cut) => cut > 1);

/** Whether one shape is the other with neighbouring axes merged. 3 × 4 suits 12, but not 4 × 3. */
function shapesAgree(a: readonly number[], b: readonly number[]): boolean {
  const within = (few: number[], many: number[]) => few.every((cut) => many.includes(cut));
  const [cutsA, cutsB] = [cutsOf(a), cutsOf(b)];
  return volumeOf(a) === volumeOf(b) && (within(cutsA, cutsB) || within(cutsB, cutsA));
}

export interface FileShape {
  /** `x.npy holds 3 × 4 of float` */
  readonly text: string;
  /** In scalars. */
  readonly shape: readonly number[];
  readonly hints?: readonly string[];
}

/** Refuses a file that would be cut short, padded out or read across its rows. */
export function checkShape(
  { text, shape, hints }: FileShape,
  buffer: DataBuffer,
  lanes: number,
): void {
  if (shapesAgree(shape, [...buffer.shape, lanes])) return;
  const [has, needs] = [volumeOf(shape), buffer.length * lanes];
  const reason =
    has === needs
      ? 'The counts agree, but the rows do not. Is it transposed?'
      : `That is ${plural(has, 'number')} for ${formatCount(needs)}.`;
  fail('input', `${text}, but ${describeBuffer(buffer)}. ${reason}`, { hints });
}
