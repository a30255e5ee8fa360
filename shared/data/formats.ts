import { fail } from '../problem';
import { listOf } from '../text/quote';
import { describeForeign } from './foreign';

const TABLE_OPTIONS = [
  'columns',
  'separator',
  'decimal',
  'skip',
  'footer',
  'missing',
  'round',
] as const;
const RAW_OPTIONS = ['skip', 'footer', 'stored', 'byteOrder', 'round'] as const;

/** The first extension is the one to save under. The options are those that mean something. */
export const DATA_FORMATS = {
  npy: { title: 'NumPy array', extensions: ['npy'], options: ['columns', 'round'] },
  csv: { title: 'Comma-separated values', extensions: ['csv', 'txt'], options: TABLE_OPTIONS },
  tsv: { title: 'Tab-separated values', extensions: ['tsv', 'tab'], options: TABLE_OPTIONS },
  raw: { title: 'Raw binary', extensions: ['bin', 'raw', 'dat'], options: RAW_OPTIONS },
  png: { title: 'PNG image', extensions: ['png'], options: ['normalize', 'channels'] },
  npz: { title: 'NumPy archive', extensions: ['npz'], options: ['member', 'columns', 'round'] },
  mtx: { title: 'Matrix Market', extensions: ['mtx'], options: ['member'] },
} as const;

export type DataFormat = keyof typeof DATA_FORMATS;
export const DATA_FORMAT_NAMES = Object.keys(DATA_FORMATS) as DataFormat[];

export const isTable = (format?: DataFormat): boolean => format === 'csv' || format === 'tsv';

export function findFormat(path: string): DataFormat | undefined {
  const name = path.toLowerCase();
  return DATA_FORMAT_NAMES.find((format) =>
    DATA_FORMATS[format].extensions.some((extension) => name.endsWith(`.${extension}`)),
  );
}

const ENDINGS = DATA_FORMAT_NAMES.map((format) => `.${DATA_FORMATS[format].extensions[0]}`);

export const unknownFormat = (path: string): string =>
  `The name ${path} does not tell the format, as ${listOf(ENDINGS, 'and')} do.`;

/** The format to save under a name. */
export function formatOf(path: string): DataFormat {
  const format = findFormat(path);
  if (format) return format;
  const foreign = describeForeign(path);
  const message = foreign
    ? `${path} names ${foreign.title}, which is not supported. Save as ${ENDINGS.join(', ')}.`
    : unknownFormat(path);
  return fail('input', message);
}
