import { readFileSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { formatBytes } from '../../shared/format';
import { LIMITS } from '../../shared/limits';
import { fail, messageOf } from '../../shared/problem';
import { decodeText } from '../../shared/text/utf8';

/** Why a file operation failed, in the system's words: `no such file or directory`. */
export function fileErrorReason(error: unknown): string {
  const { errno = 0 } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
}

/** A failure of the system becomes a problem: `LEAD: no such file or directory.` */
export function explainFileErrors<T>(lead: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    // Node refuses a path with a NUL in it before it asks the system.
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (!syscall && code !== 'ERR_INVALID_ARG_VALUE') throw error;
    return fail('input', `${lead}: ${fileErrorReason(error)}.`);
  }
}

/** The user's text files: an editor's unsaved text where there is some, else what is on disk. */
export class Documents {
  constructor(private readonly unsaved: Readonly<Record<string, string>> = {}) {}

  has(path: string): boolean {
    if (Object.hasOwn(this.unsaved, path)) return true;
    try {
      return statSync(path).isFile();
    } catch {
      return false;
    }
  }

  /** Unsaved text reads just as it will once it is saved. */
  read(path: string): string {
    if (Object.hasOwn(this.unsaved, path)) return decodeText(Buffer.from(this.unsaved[path]!));
    return explainFileErrors(`Can't read ${path}`, () => {
      const stats = statSync(path);
      if (stats.isDirectory()) fail('input', `${path} is a folder, not a file.`);
      if (stats.size > LIMITS.fileBytes) {
        const limit = formatBytes(LIMITS.fileBytes);
        fail('input', `${path} is ${formatBytes(stats.size)}. The limit for text is ${limit}.`);
      }
      const text = decodeText(readFileSync(path));
      if (text.includes('\0')) fail('input', `${path} is not UTF-8 text. Save it as UTF-8.`);
      return text;
    });
  }
}
