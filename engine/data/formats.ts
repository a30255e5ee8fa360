import { DATA_FORMATS, findFormat, type DataFormat } from '../../shared/data/formats';
import type { DataDescription, SavedData } from '../../shared/data/model';
import type { DataSample } from '../../shared/data/preview';
import { FILE_OPTIONS } from '../../shared/job/schema';
import { fail, unlessRefused } from '../../shared/problem';
import { listOf } from '../../shared/text/quote';
import type { ClType } from '../../shared/types/model';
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

export function describeFile({ path }: { path: string }): DataDescription {
  const file = new InputFile(path);
  const format = guessFormat(file);
  return { path, format, bytes: file.size, ...CODECS[format].describe(file) };
}

/** What a file gives a buffer that reads it in this way. */
export function describeReading(
  file: InputFile,
  buffer: string,
  reading: Reading,
  type?: ClType,
): DataDescription {
  const format = reading.format ?? guessFormat(file);
  const summary = CODECS[format].describe(file, { ...reading, buffer }, type);
  return { path: file.path, format, bytes: file.size, ...summary };
}

/** The beginning of a file, in the format that a run would take it for. A refusal leaves it empty. */
export function sampleFile(
  file: InputFile,
  buffer: string,
  reading: Reading,
  type?: ClType,
): DataSample {
  const shownFormat = unlessRefused(() => guessFormat(file));
  const format = reading.format ?? findFormat(file.name) ?? shownFormat ?? 'raw';
  const sample = unlessRefused(() => CODECS[format].sample(file, { ...reading, buffer }, type));
  return { format, shownFormat, bytes: file.size, ...sample };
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
