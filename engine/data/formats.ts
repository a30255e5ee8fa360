import { formatOf, type DataFormat } from '../../shared/data/formats';
import type { DataDescription, SavedData } from '../../shared/data/model';
import { FILE_OPTIONS, type FileOptions } from '../../shared/job/schema';
import { fail } from '../../shared/problem';
import { listOf } from '../../shared/text/quote';
import type { Producer } from './chunks';
import type { Codec, Contents, BufferOrImage } from './codec';
import { csv, tsv } from './csv';
import { InputFile, writeWhole } from './files';
import { npy } from './npy';
import { png } from './png';
import { raw } from './raw';

const CODECS: Readonly<Record<DataFormat, Codec>> = { npy, csv, tsv, raw, png };

export function describeFile({ path }: { path: string }): DataDescription {
  const file = new InputFile(path);
  const format = formatOf(file.name);
  return { path, format, bytes: file.size, ...CODECS[format].describe(file) };
}

/** `rounded` allows rounding where the options don't say. */
export function readFile(
  path: string,
  buffer: BufferOrImage,
  options: FileOptions,
  rounded = false,
): Producer {
  const file = new InputFile(path);
  const format = options.format ?? formatOf(file.name, ' Or add "format".');
  const codec = CODECS[format];
  const idle = FILE_OPTIONS.find(
    (key) => key !== 'format' && options[key] !== undefined && !codec.options.includes(key),
  );
  if (idle) {
    const known = listOf(
      codec.options.map((key) => `"${key}"`),
      'and',
    );
    fail('input', `"${idle}" does not apply to ${file.name}. The format ${format} takes ${known}.`);
  }
  return codec.read(file, buffer, { ...options, round: options.round ?? rounded });
}

export function writeFile(path: string, format: DataFormat, contents: Contents, partialName?: string): SavedData {
  let note: string | undefined;
  const bytes = writeWhole(path, (write) => {
    note = CODECS[format].write(contents, write) ?? undefined;
  }, partialName);
  return { path, format, bytes, note };
}
