import { fail } from '../problem';

/** The first extension is the one to save under. */
export const DATA_FORMATS = {
  npy: { title: 'NumPy array', extensions: ['npy'] },
  csv: { title: 'Comma-separated values', extensions: ['csv', 'txt'] },
  tsv: { title: 'Tab-separated values', extensions: ['tsv', 'tab'] },
  raw: { title: 'Raw binary', extensions: ['bin', 'raw', 'dat'] },
  png: { title: 'PNG image', extensions: ['png'] },
} as const;

export type DataFormat = keyof typeof DATA_FORMATS;
export const DATA_FORMAT_NAMES = Object.keys(DATA_FORMATS) as DataFormat[];

export function findFormat(path: string): DataFormat | undefined {
  const name = path.toLowerCase();
  return DATA_FORMAT_NAMES.find((format) =>
    DATA_FORMATS[format].extensions.some((extension) => name.endsWith(`.${extension}`)),
  );
}

export function formatOf(path: string, advice = ''): DataFormat {
  const known = DATA_FORMAT_NAMES.map((format) => `.${DATA_FORMATS[format].extensions[0]}`);
  const message = `The name ${path} does not tell the format. Data files end in ${known.join(', ')}.`;
  return findFormat(path) ?? fail('input', message + advice);
}
