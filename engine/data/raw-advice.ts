import { formatCount, plural } from '../../shared/format';
import type { FileOptions } from '../../shared/job/schema';
import type { Fix } from '../../shared/problem';
import { lanesOf } from '../../shared/types/lanes';
import type { ScalarName } from '../../shared/types/model';
import { formatScalar, isInteger, SCALARS } from '../../shared/types/scalars';
import type { InputFile } from './files';
import type { DataBuffer } from './fit';
import { dataBytes, packed, rawRecords, single, type Item } from './raw-records';
import { optionFix, resizeFixes, type Reading } from './reading';

/** More bytes than these beyond a buffer's are more likely data than a header. */
const MAX_HEADER_BYTES = 4096;
const JUDGED = { items: 256, least: 4 };

/** Fortran's unformatted files have the length of a record before it and after it. */
function isFortranRecord(file: InputFile, bytes: number): boolean {
  const marks = [file.bytes(0, 4), file.bytes(file.size - 4, 4)];
  return file.size === bytes + 8 && marks.every((mark) => mark.readUInt32LE() === bytes);
}

/** The types of that size whose numbers may be meant for the buffer's. */
function storedTypes(buffer: DataBuffer, size: number): ScalarName[] {
  const [own, other] = new Set(lanesOf(buffer.type).map(({ scalar }) => scalar));
  if (other) return [];
  const suits = (scalar: ScalarName) =>
    isInteger(own!)
      ? isInteger(scalar) &&
        (size < SCALARS[own!].size || scalar.startsWith('u') === own!.startsWith('u'))
      : !isInteger(scalar) || size < 4;
  return (Object.keys(SCALARS) as ScalarName[]).filter(
    (scalar) => SCALARS[scalar].size === size && scalar !== own && suits(scalar),
  );
}

/** Each way to make a raw file of another size fit. Nothing in the file says which is meant. */
export function sizeFixes(file: InputFile, buffer: DataBuffer, reading: Reading): Fix[] {
  const { name, type, length } = buffer;
  const { skip = 0, footer = 0, stored } = reading;
  const { lanes, size: tight } = packed(type);
  const sizes = stored ? [SCALARS[stored].size * lanes.length] : [...new Set([type.size, tight])];
  const bytes = dataBytes(file, reading);
  const row = length / buffer.shape[0]!;

  if (!skip && !footer && file.size > 8 && isFortranRecord(file, bytes - 8)) {
    const [title, options] = ["Leave out Fortran's record marks", { skip: 4, footer: 4 }];
    return [optionFix(reading, title, options)];
  }
  // With padding and without, the same bytes are different numbers of elements.
  const resized = sizes.flatMap((size, i) => {
    if (bytes % (size * row)) return [];
    const fixes = resizeFixes(reading, name, [bytes / size / row, ...buffer.shape.slice(1)]);
    const note = sizes.length < 2 ? '' : i ? ', for a file without padding' : ', for a padded file';
    return fixes.map((fix) => ({ ...fix, title: fix.title + note }));
  });
  const retyped = storedTypes(buffer, bytes / length / lanes.length).map((scalar) => {
    const round = !isInteger(scalar) && SCALARS[scalar].size > SCALARS[lanes[0]!.scalar].size;
    const title = `Read its numbers as ${scalar}${round ? ', and take the nearest values' : ''}`;
    return optionFix(reading, title, { stored: scalar, ...(round && { round }) });
  });
  const extra = bytes - length * sizes[0]!;
  const count = plural(extra, 'byte');
  const trimmed =
    extra > 0 && extra <= MAX_HEADER_BYTES && extra < bytes - extra
      ? [
          optionFix(reading, `Skip ${count} at its start`, { skip: skip + extra }),
          optionFix(reading, `Leave out ${count} at its end`, { footer: footer + extra }),
        ]
      : [];
  const whole =
    (skip || footer || stored) && [type.size, tight].includes(file.size / length)
      ? [
          optionFix(reading, `Read all its ${formatCount(file.size)} bytes as ${type.name}`, {
            skip: undefined,
            footer: undefined,
            stored: undefined,
          }),
        ]
      : [];
  return [...whole, ...resized, ...retyped, ...trimmed];
}

/** The first floats of a file, other than zeros. A half has too few bits to judge by. */
function firstFloats(file: InputFile, item: Item, reading: Reading) {
  const records = rawRecords(file, item, reading);
  const count = Math.min(records.shape[0]!, Math.ceil(JUDGED.items / item.lanes.length));
  const view = new DataView(new ArrayBuffer(count * item.size));
  records.read(view, 0);
  const lanes = item.lanes.filter(({ scalar }) => scalar === 'float' || scalar === 'double');
  return Array.from({ length: count }, (_, i) =>
    lanes.map(({ scalar, offset }) => ({
      scalar,
      value: SCALARS[scalar].read(view, i * item.size + offset) as number,
    })),
  )
    .flat()
    .filter(({ value }) => value !== 0);
}

const isUsual = ({ value }: { value: number }) => Math.abs(value) > 1e-12 && Math.abs(value) < 1e12;

const firstOf = (floats: ReturnType<typeof firstFloats>) =>
  floats
    .slice(0, 3)
    .map(({ scalar, value }) => formatScalar(scalar, value))
    .join(', ');

/** Warns of a file that has the buffer's size, and yet looks like something else. Integers can't tell. */
export function doubtRaw(file: InputFile, item: Item, buffer: DataBuffer, reading: Reading): void {
  const { name, type, shape, length } = buffer;
  const { skip, footer, stored, byteOrder } = reading;
  const withLength = (count: number, title: string, options: FileOptions) =>
    shape.length === 1 && Number.isInteger(count)
      ? resizeFixes(reading, name, [count], { title, options })
      : [];

  if (skip === undefined && !footer && file.size > 16 && isFortranRecord(file, file.size - 8)) {
    const fixes = [
      ...withLength((length * (file.size - 8)) / file.size, "Leave out Fortran's record marks", {
        skip: 4,
        footer: 4,
      }),
      optionFix(reading, 'Read the marks as data', { skip: 0 }),
    ];
    const message = `${file.name} begins and ends with its own length, as a record of Fortran's does. Those marks are read as data.`;
    return reading.warn(message, { fixes });
  }
  const floats = firstFloats(file, item, reading);
  const odd = floats.filter((float) => !isUsual(float)).length;
  /** One pattern that fills a file, as 0xDEADBEEF may, is no evidence. */
  const isPlausible = (other: typeof floats) =>
    other.every(isUsual) && new Set(other.map(({ value }) => value)).size >= JUDGED.least;
  const doubt = (what: string, other: typeof floats, fixes: Fix[]) =>
    reading.warn(
      `${file.name} may ${what}. Its first floats other than 0 are read as ${firstOf(floats)}, but would then be ${firstOf(other)}.`,
      { fixes },
    );
  if (odd < JUDGED.least || odd * 6 < floats.length) return;

  const big = byteOrder ? [] : firstFloats(file, item, { ...reading, byteOrder: 'big' });
  if (isPlausible(big)) {
    return doubt('be big-endian', big, [
      optionFix(reading, 'Read it as big-endian', { byteOrder: 'big' }),
      optionFix(reading, 'Keep it little-endian', { byteOrder: 'little' }),
    ]);
  }
  if (stored || type.kind !== 'scalar' || type.scalar !== 'float') return;
  const doubles = firstFloats(file, single('double'), reading);
  if (length % 2 || !isPlausible(doubles)) return;
  doubt('hold doubles', doubles, [
    ...withLength(length / 2, 'Read doubles, rounded', { stored: 'double', round: true }),
    optionFix(reading, 'Keep reading floats', { stored: 'float' }),
  ]);
}
