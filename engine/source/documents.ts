import { readFileSync, realpathSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { formatBytes } from '../../shared/format';
import { LIMITS } from '../../shared/limits';
import { fail, messageOf } from '../../shared/problem';
import { decodeText } from '../../shared/text/utf8';
import { describeBinary } from './binary';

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

/** The path with its links followed, or `otherwise` if nothing is there. */
export function realPath(path: string, otherwise = path): string {
  try {
    return realpathSync.native(path);
  } catch {
    return otherwise;
  }
}

/** The user's text files: an editor's unsaved text where there is some, else what is on disk. */
export class Documents {
  private byRealPath: Map<string, string> | undefined;

  constructor(private readonly unsaved: Readonly<Record<string, string>> = {}) {}

  /** The editor may know the file by another path, through a link. */
  private unsavedText(path: string): string | undefined {
    if (Object.hasOwn(this.unsaved, path)) return this.unsaved[path];
    this.byRealPath ??= new Map(
      Object.entries(this.unsaved).map(([p, text]) => [realPath(p), text]),
    );
    return this.byRealPath.size ? this.byRealPath.get(realPath(path)) : undefined;
  }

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
    const unsaved = this.unsavedText(path);
    if (unsaved !== undefined) return decodeText(Buffer.from(unsaved));
    const bytes = this.readBytes(path, 'text');
    if (bytes.includes(0)) fail('input', `${path} ${describeBinary(bytes)}`);
    return decodeText(bytes);
  }

  /** What is on disk. */
  readBytes(path: string, kind = 'a binary'): Buffer {
    return explainFileErrors(`Can't read ${path}`, () => {
      const stats = statSync(path);
      if (stats.isDirectory()) fail('input', `${path} is a folder, not a file.`);
      if (stats.size > LIMITS.fileBytes) {
        const limit = formatBytes(LIMITS.fileBytes);
        fail('input', `${path} is ${formatBytes(stats.size)}. The limit for ${kind} is ${limit}.`);
      }
      return readFileSync(path);
    });
  }
}
