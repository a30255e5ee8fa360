import { constants } from 'node:fs';
import { access, readFile, stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { formatBytes } from '../shared/format';
import { fail, messageOf } from '../shared/problem';

const MAX_DOCUMENT_BYTES = 16 * 2 ** 20;

const isMissing = (error: unknown) => (error as NodeJS.ErrnoException).code === 'ENOENT';

export function refuse(verb: string, file: string, error: unknown): never {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return fail('input', `Cannot ${verb} ${file}: ${cause ?? messageOf(error)}.`, { file });
}

/** `null` if there is no such file. */
export async function readDocument(path: string): Promise<string | null> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > MAX_DOCUMENT_BYTES) {
      const [size, limit] = [stats.size, MAX_DOCUMENT_BYTES].map(formatBytes);
      throw new Error(`it has ${size}, and the editor takes at most ${limit}`);
    }
    const text = new TextDecoder().decode(await readFile(path));
    if (text.includes('\0')) throw new Error('it is not UTF-8 text');
    return text;
  } catch (error) {
    return isMissing(error) ? null : refuse('open', path, error);
  }
}

/** The file holds the old text or the new, whatever happens. */
export async function writeDocument(path: string, text: string): Promise<void> {
  try {
    // Renaming over a read-only file would succeed.
    await access(path, constants.W_OK).catch((error: unknown) => {
      if (!isMissing(error)) throw error;
    });
    await writeFileAtomic(path, text);
  } catch (error) {
    refuse('save', path, error);
  }
}
