import type { DataDescription } from '../../../shared/data/model';
import { formatShape, plural } from '../../../shared/format';
import type { BufferSpec, FileOptions } from '../../../shared/job/schema';
import { baseName } from '../../../shared/paths';
import { fail } from '../../../shared/problem';
import { isReplaced } from '../../../shared/text/utf8';
import { laneCount, lanesOf } from '../../../shared/types/lanes';
import type { ClType } from '../../../shared/types/model';

/** One way to read a file. */
export interface Choice {
  readonly answer: string;
  readonly options: FileOptions;
  /** What the file holds when it is read that way. */
  readonly file: DataDescription;
}

/** With one choice and no title there is nothing to ask. */
export interface Choices {
  readonly title?: string;
  readonly detail?: string;
  readonly choices: readonly Choice[];
}

const MAX_ANSWERS = 12;

const only = (file: DataDescription, options: FileOptions = {}): Choices => ({
  choices: [{ answer: '', options, file }],
});

const cutShort = (count: number, option: string) =>
  count > MAX_ANSWERS
    ? ` For another of the ${count}, choose any and change ${option} below the file.`
    : '';

/** The arrays of an archive. */
export function memberChoices(file: DataDescription): Choices {
  const { members = [], ...archive } = file;
  const choices = members.slice(0, MAX_ANSWERS).map(({ member, ...summary }) => ({
    answer: `${member} (${formatShape(summary.shape!)})`,
    options: { member },
    file: { ...archive, ...summary },
  }));
  if (choices.length < 2) return choices.length ? { choices } : only(file);
  const detail = `It holds ${plural(members.length, 'array')}.${cutShort(members.length, 'Member')}`;
  return { title: `Which array of ${baseName(file.path)}?`, detail, choices };
}

function columnChoices(file: DataDescription, name: string): Choices {
  const { columns: names, columnNumbers: numbers = [], shape = [], format } = file;
  const isTable = format === 'csv' || format === 'tsv';
  // A table of one row is a list, and a wide one without names is a matrix.
  if (numbers.length < 2 || (isTable && (shape.length < 2 || (!names && numbers.length > 2))))
    return only(file);
  const rows = isTable ? shape.slice(0, 1) : shape;
  const holding = (...sizes: number[]) => ({
    ...file,
    type: 'float',
    shape: sizes,
    columns: undefined,
  });
  const each = numbers.slice(0, MAX_ANSWERS).map((number, i) => {
    const given = names?.[i];
    const own = given && !isReplaced(given) && names.indexOf(given) === names.lastIndexOf(given);
    const options = { columns: [own ? given : number] };
    return { answer: own ? given : `Column ${number}`, options, file: holding(...rows) };
  });
  const all = {
    answer: 'All, row after row',
    options: { columns: [...numbers] },
    file: holding(...rows, numbers.length),
  };
  return {
    title: `Which column of ${baseName(file.path)}?`,
    detail: `It has ${plural(numbers.length, 'column')}, and ${name} is a list of single numbers.${cutShort(numbers.length, 'Columns')}`,
    choices: [...each, all],
  };
}

const CHANNELS = { grey: 1, rgb: 3, rgba: 4 } as const;

function pictureChoices(
  file: DataDescription,
  name: string,
  buffer: BufferSpec,
  element: ClType,
): Choices {
  const { colour, transparency } = file.picture!;
  const lanes = laneCount(element);
  if (lanes > 4 || new Set(lanesOf(element).map(({ scalar }) => scalar)).size > 1)
    fail('input', `A PNG has 1 to 4 channels of one type, but ${name} holds ${element.name}.`);
  const choice = (channels: keyof typeof CHANNELS, answer: string): Choice => {
    const axis = lanes === 1 && channels !== 'grey' ? [CHANNELS[channels]] : [];
    return { answer, options: { channels }, file: { ...file, shape: [...file.shape!, ...axis] } };
  };
  const onAxis =
    lanes === 1 && !buffer.image && buffer.shape.length === 3 && Number(buffer.shape[2]);
  const room = onAxis && onAxis <= 4 ? onAxis : lanes;
  const kept = room === onAxis ? { ...file, shape: [...file.shape!, room] } : file;
  const lost = colour && room < 3 ? 'colour' : transparency && room % 2 ? 'transparency' : '';
  if (!lost) return only(kept);

  const title = `How should ${name} take ${baseName(file.path)}?`;
  const why = `The picture has ${lost}, and a pixel of ${name} has ${plural(room, 'number')}.`;
  const vector = `${lanesOf(element)[0]!.scalar}4`;
  if (room > 1 || onAxis || buffer.image) {
    const narrowed = room < 3 ? choice('grey', 'Grey') : choice('rgb', 'RGB, without alpha');
    return {
      title,
      detail: `${why} To keep all of it, make its type ${vector}.`,
      choices: [{ ...narrowed, file: kept }],
    };
  }
  const choices = [
    choice('grey', 'Grey'),
    choice('rgb', 'RGB channels'),
    choice('rgba', 'RGBA channels'),
  ];
  // A size such as 3 * N shows that the kernel counts in channels.
  const counted = /\b[34]\b/.exec(String(buffer.shape.at(-1)))?.[0];
  if (counted) choices.unshift(...choices.splice(Number(counted) - 2, 1));
  const detail = `${why} As channels, a pixel takes 3 or 4 elements in a row. For one element a pixel, make it ${vector} in the kernel.`;
  return { title, detail, choices };
}

/** The ways in which a buffer that keeps its type can take a file. */
export function contentChoices(
  file: DataDescription,
  name: string,
  buffer: BufferSpec,
  element?: ClType,
): Choices {
  if (file.picture && element) return pictureChoices(file, name, buffer, element);
  const isList = element?.kind === 'scalar' && buffer.shape.length === 1;
  return isList ? columnChoices(file, name) : only(file);
}
