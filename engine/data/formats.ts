import { DATA_FORMATS, type DataFormat } from '../../shared/data/formats';
import type { DataDescription, SavedData } from '../../shared/data/model';
import { FILE_OPTIONS } from '../../shared/job/schema';
import { fail, ProblemError } from '../../shared/problem';
import { listOf } from '../../shared/text/quote';
import type { Producer } from './chunks';
import type { Codec, Contents, BufferOrImage } from './codec';
import { csv, tsv } from './csv';
import { InputFile, writeWhole } from './files';
import { formatToRead, guessFormat } from './identify';
import { mtx } from './mtx';
import { npy } from './npy';
import { npz } from './npz';
import { png } from './png';
import { raw } from './raw';
import { optionFix, type Reading } from './reading';

const CODECS: Readonly<Record<DataFormat, Codec>> = { npy, csv, tsv, raw, png, npz, mtx };

export function describeFile({
  path,
  lenient,
}: {
  path: string;
  lenient?: boolean;
}): DataDescription {
  const file = new InputFile(path);
  const format = guessFormat(file);
  const known = { path, format, bytes: file.size };
  try {
    return { ...known, ...CODECS[format].describe(file) };
  } catch (error) {
    const isTable = format === 'csv' || format === 'tsv';
    if (!lenient || !isTable || !(error instanceof ProblemError)) throw error;
    return { ...known, refusal: error.problems[0]!.message };
  }
}

/** What a file gives a buffer that reads it in this way. */
export function describeReading(
  file: InputFile,
  buffer: string,
  reading: Reading,
): DataDescription {
  const format = reading.format ?? guessFormat(file);
  const summary = CODECS[format].describe(file, { ...reading, buffer });
  return {
    ...summary,
    path: file.path,
    format,
    bytes: Math.max(0, file.size - (reading.skip ?? 0)),
  };
}

/** `rounded` allows rounding where the options don't say. */
export function readFile(
  path: string,
  buffer: BufferOrImage,
  given: Partial<Reading>,
  rounded = false,
): Producer {
  const reading: Reading = { path: [], warn() {}, ...given };
  const file = new InputFile(path);
  const format = formatToRead(file, buffer, reading);
  const options: readonly string[] = DATA_FORMATS[format].options;
  const idle = FILE_OPTIONS.find(
    (key) => key !== 'format' && reading[key] !== undefined && !options.includes(key),
  );
  if (idle) {
    const known = listOf(
      options.map((key) => `"${key}"`),
      'and',
    );
    const fixes = [optionFix(reading, `Remove "${idle}"`, { [idle]: undefined })];
    fail(
      'input',
      `"${idle}" does not apply to ${file.name}. The format ${format} takes ${known}.`,
      { fixes },
    );
  }
  return CODECS[format].read(file, buffer, { ...reading, round: reading.round ?? rounded });
}

export function writeFile(
  path: string,
  format: DataFormat,
  contents: Contents,
  partialName?: string,
): SavedData {
  let note: string | undefined;
  const bytes = writeWhole(
    path,
    (write) => {
      note = CODECS[format].write(contents, write) ?? undefined;
    },
    partialName,
  );
  return { path, format, bytes, note };
}
