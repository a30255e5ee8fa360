import { describeForeign, foreignBeginning } from '../../shared/data/foreign';
import { findFormat, unknownFormat, type DataFormat } from '../../shared/data/formats';
import { fail, ProblemError } from '../../shared/problem';
import { sumOverLanes } from '../../shared/types/lanes';
import { SCALARS } from '../../shared/types/scalars';
import type { InputFile } from './files';
import type { DataBuffer } from './fit';
import { optionFix, type Reading } from './reading';
import { Table } from './table';
import { isNumeric } from './table-numbers';

const SNIFFED_BYTES = 4096;
const SIGNATURES: readonly [DataFormat, RegExp][] = [
  ['npy', /^\x93NUMPY/],
  ['mtx', /^(\xef\xbb\xbf)?\s*%%?MatrixMarket\b/i],
  ['png', /^\x89PNG\r\n/],
  // eslint-disable-next-line no-control-regex -- A zip archive, and the name of its first member.
  ['npz', /^PK\x03\x04[^]{26}[^\0]{1,255}?\.npy/],
];

/** A character a byte. */
const leadOf = (file: InputFile, from = 0) => file.bytes(from, SNIFFED_BYTES).toString('latin1');

const isText = (lead: string) => !/[^\t\n\r -~\x80-\xff]/.test(lead);

/** Whether it is text, and most of its first row of numbers is numbers. */
function isTable(file: InputFile, lead: string): boolean {
  // Four digits and nothing else are also many a number's four bytes.
  if (!isText(lead) || !/\d[\s,;|.]/.test(lead)) return false;
  try {
    const table = new Table(file, { path: [], columns: [1] });
    const { columns } = table.layout;
    let [rows, whole] = [0, 0];
    for (const { cells } of table.rows()) {
      if (columns.every((column) => isNumeric(cells[column] ?? ''))) whole++;
      if (++rows === 20) break;
    }
    return whole * 2 >= rows;
  } catch (error) {
    if (error instanceof ProblemError) return false;
    throw error;
  }
}

/** The format that a file's contents show, where they do. */
function formatShownBy(file: InputFile, named?: DataFormat): DataFormat | undefined {
  const lead = leadOf(file);
  const signed = SIGNATURES.find(([, signature]) => signature.test(lead))?.[0];
  if (signed || named === 'csv' || named === 'tsv' || named === 'mtx') return signed;
  return isTable(file, lead) ? 'csv' : undefined;
}

function refuseForeign(file: InputFile, named?: DataFormat): void {
  const lead = leadOf(file);
  if (lead.startsWith('version https://git-lfs.')) {
    const message = `${file.name} is a Git LFS pointer, and not the data. Fetch that with "git lfs pull".`;
    fail('input', message);
  }
  // Raw bytes may begin as anything does.
  if (named === 'raw') return;
  const zipped = lead.startsWith('PK') && /\[Content_Types\]|opendocument/.test(lead);
  const foreign =
    foreignBeginning(lead) ??
    (zipped ? describeForeign('.xlsx') : named ? undefined : describeForeign(file.name));
  if (foreign)
    fail('input', `${file.name} is ${foreign.title}, which is not supported. ${foreign.advice}`);
}

/** The format to offer for a file that a user has just chosen. */
export function guessFormat(file: InputFile): DataFormat {
  const named = findFormat(file.name);
  refuseForeign(file, named);
  return formatShownBy(file, named) ?? named ?? fail('input', unknownFormat(file.name));
}

const holdsBytes = ({ type }: DataBuffer) =>
  !sumOverLanes(type, (scalar) => SCALARS[scalar].size - 1);

/** The job's "format", or else the one of the file's name, unless its contents say otherwise. */
export function formatToRead(file: InputFile, buffer: DataBuffer, reading: Reading): DataFormat {
  const { format, skip } = reading;
  if (format === 'raw') return format;
  const named = format ?? findFormat(file.name);
  refuseForeign(file, named);
  // A job's own "format" is doubted only where a signature contradicts it.
  const shown = formatShownBy(file, format ? 'csv' : named);
  // To a table, the banner of a Matrix Market file is a comment.
  if (shown === 'mtx' && (named === 'csv' || named === 'tsv')) return named;
  // A header that is skipped leaves raw bytes.
  const skipped =
    named === 'raw' && shown && skip && (shown !== 'csv' || !isText(leadOf(file, skip)));
  if (named && (!shown || shown === named || skipped)) return named;

  const asRaw = optionFix(reading, 'Read its bytes as they are', { format: 'raw' });
  if (!shown) {
    const advice = ' If it holds the bytes of the buffer, add "format": "raw".';
    return fail('input', unknownFormat(file.name) + advice, {
      fixes: file.size === buffer.length * buffer.type.size ? [asRaw] : [],
    });
  }
  const table = shown === 'csv';
  const what = table ? 'text' : `a .${shown} ${shown === 'npz' ? 'archive' : 'file'}`;
  const how = table ? 'as a table' : 'as one';
  const fitsRaw = named === 'raw' && file.size - (skip ?? 0) === buffer.length * buffer.type.size;
  const fixes = [
    optionFix(reading, `Read it ${how}`, { format: shown }),
    ...(fitsRaw ? [asRaw] : []),
  ];
  const lead = named
    ? `${file.name} is ${what}, but ${format ? '"format"' : 'its name'} stands for ${named === 'raw' ? 'raw bytes' : `.${named}`}.`
    : `${unknownFormat(file.name)} It is ${what}.`;
  const message = `${lead} To read it ${how}, set "format": "${shown}".`;
  // A kernel that takes bytes may well be meant to parse them.
  if (!fitsRaw || !holdsBytes(buffer)) fail('input', message, { fixes });
  reading.warn(message, { fixes });
  return 'raw';
}
