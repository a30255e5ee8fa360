import type { ColumnUse } from '../../shared/data/preview';
import { fail, unlessRefused } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import { isReplaced, SAVE_AS_UTF8 } from '../../shared/text/utf8';
import { lanesOf } from '../../shared/types/lanes';
import type { ClType, Lane } from '../../shared/types/model';
import { finderOf, keyOf, listNames, wordsOf } from './column-names';
import { chooseColumns, type Columns } from './columns';
import type { DataBuffer } from './fit';
import { optionFix, type Reading } from './reading';

/** Where each of an element's numbers in a file goes. A 3-vector's padding goes nowhere. */
export type Targets = readonly (Lane | undefined)[];

/** Words are compared pair by pair. */
const MAX_COMPARED = 256;

function matchNames(names: readonly string[], lanes: readonly Lane[]): Targets {
  const find = finderOf(lanes.map(({ name }) => name));
  return names.map(find).map((found) => (found.length === 1 ? lanes[found[0]!] : undefined));
}

const hasEachOnce = (targets: Targets, lanes: readonly Lane[]): boolean => {
  const found = targets.filter(Boolean);
  return found.length === lanes.length && new Set(found).size === lanes.length;
};

/** For each name, the lanes that share the most words with it, as `particle_id` does with `id`. */
function likelyLanes(names: readonly string[], lanes: readonly Lane[]): Lane[][] {
  if (Math.max(names.length, lanes.length) > MAX_COMPARED) return [];
  const laneWords = lanes.map(({ name }) => wordsOf(name));
  return names.map(wordsOf).map((words) => {
    // Columns may count from 1 where an array counts from 0.
    const letters = words.filter((word) => !/\d/.test(word));
    const same = (own: string[]) =>
      letters.length === words.length && own.join('') === words.join('');
    const scores = laneWords.map((own) =>
      same(own) ? Infinity : letters.filter((word) => own.includes(word)).length,
    );
    const best = Math.max(...scores);
    return lanes.filter((_, i) => best && scores[i] === best);
  });
}

/** The lanes in their order. Rows of four numbers have room for a 3-vector's padding. */
export function targetsInOrder({ type }: DataBuffer, width: number | undefined): Targets {
  const padded = type.kind === 'vector' && type.width === 3 && width === 4;
  return padded ? [...lanesOf(type), undefined] : lanesOf(type);
}

/** Whether names that can't be paired with columns name a struct's fields in another order. */
export function namesOutOfOrder(words: readonly string[], { type }: DataBuffer): boolean {
  if (type.kind !== 'struct') return false;
  const lanes = lanesOf(type);
  const named = matchNames(words, lanes).flatMap((lane) => lane ?? []);
  return named.some((lane, i) => i > 0 && lane.offset < named[i - 1]!.offset);
}

/**
 * Named columns go to the fields of those names. Failing that, numbers go in their order, as those
 * that the job has chosen always do. `columns` are the indices of those that are read.
 */
export function targetsOf(
  table: Columns,
  columns: readonly number[],
  buffer: DataBuffer,
  reading: Reading,
): Targets {
  const { type } = buffer;
  const inOrder = targetsInOrder(buffer, columns.length);
  if (!table.names || type.kind === 'scalar') return inOrder;
  const lanes = lanesOf(type);
  const names = columns.map((column) => table.names![column] ?? '');
  const matched = matchNames(names, lanes);
  const complete = hasEachOnce(matched, lanes);
  const misplaced = matched.some((lane, i) => lane && lane !== lanes[i]);
  const both = () =>
    `${table.file} has ${listNames(names)}, but each ${type.name} of buffer ${buffer.name} has ` +
    `${listNames(lanes.map((lane) => lane.name))}.`;
  const inTurn = optionFix(reading, 'Read the columns in their order', {
    columns: columns.map((column) => column + 1),
  });
  const byName = () => {
    const numbers = new Map(matched.map((lane, i) => [lane, columns[i]! + 1]));
    const chosen = { columns: lanes.map((lane) => numbers.get(lane)!) };
    return optionFix(reading, 'Give each field the column of its name', chosen);
  };

  if (reading.columns) {
    const named = reading.columns.some((column) => typeof column === 'string');
    if (named && complete && misplaced && type.kind === 'struct') {
      const message = `${both()} "columns" fills the fields in its own order, whatever their names.`;
      reading.warn(message, { fixes: [byName(), inTurn] });
    }
    return inOrder;
  }

  const keys = new Set(names.map(keyOf));
  const isPadding = (key: string) => key.endsWith('[3]') && keys.has(`${key.slice(0, -2)}2]`);
  if (complete && matched.every((lane, i) => lane || isPadding(keyOf(names[i]!)))) return matched;
  const garbled = names.find((name, i) => !matched[i] && isReplaced(keyOf(name)));
  const isLost = (lane: Lane) => /[^\0-\x7f]/.test(lane.name) && !matched.includes(lane);
  if (garbled && lanes.some(isLost))
    fail('input', `${both()} The name ${quote(garbled)} is garbled. ${SAVE_AS_UTF8}`);

  const likely = likelyLanes(names, lanes);
  const guessed = likely.map((some, i) => matched[i] ?? (some.length === 1 ? some[0] : undefined));
  const paired = names.length === lanes.length && hasEachOnce(guessed, lanes);
  if (paired && type.kind === 'struct') return guessed;

  const fits = type.kind === 'vector' || names.length % lanes.length === 0;
  const stray = likely.findIndex(
    (some, i) => some.length && !some.includes(lanes[i % lanes.length]!),
  );
  // A lone letter, such as the x of `x2`, says too little to refuse a file for.
  const telling = stray >= 0 && wordsOf(likely[stray]![0]!.name).at(-1)!.length > 1;
  if (fits && !misplaced && !(telling && type.kind === 'struct')) {
    if (stray >= 0 && (paired || type.kind === 'struct')) {
      const lands = `${quote(names[stray]!)} goes to ${lanes[stray % lanes.length]!.name}`;
      reading.warn(`${both()} They are read in their order, so ${lands}.`, { fixes: [inTurn] });
    }
    return inOrder;
  }
  const fixes = [
    ...(complete ? [byName()] : []),
    ...(names.length === lanes.length ? [inTurn] : []),
  ];
  const lastPlaces = new Map(matched.map((lane, i) => [lane, i]));
  const twice = matched.find((lane, i) => lane && i !== lastPlaces.get(lane));
  const advice = twice
    ? `${quote(twice.name)} is ambiguous. Choose by their numbers in "columns".`
    : names.length < lanes.length
      ? 'Each field needs a column of numbers.'
      : 'Use the same names, or choose with "columns".';
  return fail('input', `${both()} ${advice}`, { fixes });
}

/** Where each of the columns goes. They name no field where the elements don't line up with the rows. */
export function usesOf(columns: readonly number[], targets: Targets): ColumnUse[] {
  const linesUp = columns.length % targets.length === 0;
  return columns.map((column, i) => ({
    column: column + 1,
    field: (linesUp && targets[i % targets.length]?.name) || undefined,
  }));
}

/** The same for a preview, before the rows are read. What would be refused is left open. */
export function plannedUses(
  table: Columns,
  reading: Reading & { readonly buffer: string },
  type?: ClType,
): ColumnUse[] {
  const columns = unlessRefused(() => chooseColumns(table, reading) ?? table.numeric) ?? [];
  // The buffer's size has no part in which field a column fills.
  const buffer = type && { name: reading.buffer, type, shape: [], length: 0 };
  const targets = buffer && unlessRefused(() => targetsOf(table, columns, buffer, reading));
  return usesOf(columns, targets ?? []);
}
