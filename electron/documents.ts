import { isUtf8 } from 'node:buffer';
import { constants } from 'node:fs';
import { access, readFile, stat } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { onceFree } from '../engine/data/held';
import { fileErrorReason } from '../engine/source/documents';
import { formatBytes } from '../shared/format';
import {
  SEARCH_LIMITS,
  type OpenedFile,
  type SaveOutcome,
  type SaveRequest,
} from '../shared/ipc/files';
import { LIMITS } from '../shared/limits';
import { fail } from '../shared/problem';
import { decodeText, withMarkOf } from '../shared/text/utf8';

export function unlessMissing(error: unknown): undefined {
  if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
}

export function refuse(verb: string, file: string, error: unknown): never {
  return fail('input', `Cannot ${verb} ${file}: ${fileErrorReason(error)}.`, { file });
}

async function readBytes(
  path: string,
  most: number = LIMITS.fileBytes,
): Promise<Buffer | undefined> {
  const stats = await stat(path).catch(unlessMissing);
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error('it is not a file');
  if (stats.size > most) {
    const [size, limit] = [stats.size, most].map(formatBytes);
    throw new Error(`it has ${size}, and the editor takes at most ${limit}`);
  }
  return readFile(path).catch(unlessMissing);
}

const LINE_END = /\r\n?|\n/g;

function commonestEnd(text: string): string | undefined {
  const ends: readonly string[] = text.match(LINE_END) ?? [];
  const count = (end: string) => ends.filter((other) => other === end).length;
  return ['\n', '\r\n', '\r'].sort((a, b) => count(b) - count(a)).find(count);
}

/** A file as the editor holds it, with one kind of line end. */
function textOf(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  return text.replace(LINE_END, commonestEnd(text) === '\r\n' ? '\r\n' : '\n');
}

/** What to write for `text`, in the manner of `original`. */
function contentsOf(text: string, original: Buffer): string | Buffer {
  if (isUtf8(original) && text === textOf(original)) return original;
  const end = commonestEnd(decodeText(original));
  return withMarkOf(original, end ? text.replace(LINE_END, end) : text);
}

/** `null` if there is no such file. */
export async function readDocument(path: string): Promise<OpenedFile | null> {
  try {
    const bytes = await readBytes(path);
    if (!bytes) return null;
    if (bytes.includes(0)) throw new Error('it is binary or UTF-16, not UTF-8 text');
    return { path, text: textOf(bytes), ...(!isUtf8(bytes) && { lossy: true }) };
  } catch (error) {
    return refuse('open', path, error);
  }
}

/** `null` for a file that can't be searched, and no text for one that has gone. */
export async function readToSearch(path: string): Promise<string | null> {
  const bytes = await readBytes(path, SEARCH_LIMITS.fileBytes).catch(() => null);
  return bytes === null || bytes?.includes(0) ? null : bytes ? decodeText(bytes) : '';
}

const sameLines = (a: string, b: string) => a.replaceAll('\r', '') === b.replaceAll('\r', '');

/** The file holds the old text or the new, whatever happens. */
export async function writeDocument(request: SaveRequest): Promise<SaveOutcome> {
  const { path, text, base, like = path, convert } = request;
  try {
    // Save As is the way out when the first file can no longer be read.
    const original = await (like === path ? readBytes(path) : readBytes(like).catch(() => {}));
    if (original && base !== undefined && !sameLines(textOf(original), base)) return 'conflict';
    const model = original && !original.includes(0) ? original : Buffer.alloc(0);
    if (!isUtf8(model) && !convert) return 'lossy';
    // Renaming over a read-only file would succeed.
    await access(path, constants.W_OK).catch(unlessMissing);
    await onceFree(() => writeFileAtomic(path, contentsOf(text, model)));
    return 'saved';
  } catch (error) {
    return refuse('save', path, error);
  }
}
