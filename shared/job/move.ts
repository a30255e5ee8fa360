import { visit } from 'jsonc-parser';
import { sourceName, splitSourceName } from '../embedded/names';
import { SIZE_CALL } from '../expression/size';
import { directoryOf, movedPath, relativePath, resolvePath } from '../paths';
import { withOtherFolders } from './options';

/** A file or a folder, and its new path. */
export type Rename = readonly [from: string, to: string];

/** Gives where a path is after all of these. */
export const afterRenames =
  (renames: readonly Rename[]) =>
  (path: string): string =>
    renames.reduce((at, rename) => movedPath(at, ...rename), path);

/** Leads to the keys of a program, or of a unit that is linked with one. */
const UNIT = String.raw`(programs/[^/]+/)?(link/\d+/)?`;
const OPTIONS = new RegExp(`^${UNIT}options$`);

/** Where a job names a file. Keys that the user chose, such as a define called `file`, are not. */
const FILE_FIELDS = [
  new RegExp(String.raw`^${UNIT}(sources/\d+|link/\d+|binary)$`),
  /^(buffers\/[^/]+\/init|expect\/[^/]+)\/file$/,
  /^steps\/(?!.*\/args\/).*\/file$/,
];

interface Respelling {
  readonly offset: number;
  readonly length: number;
  readonly old: string;
  readonly value: string;
}

/** The strings of the job at `from` that would not lead to their files from `to`, after `move`. */
export function respellings(text: string, from: string, to: string, move = (path: string) => path) {
  function respell(path: string): string {
    const target = move(resolvePath(directoryOf(from), path));
    if (resolvePath(directoryOf(to), path) === target) return path;
    return relativePath(directoryOf(to), target) || '.';
  }
  function respellAt(field: string, value: string): string {
    if (OPTIONS.test(field)) return withOtherFolders(value, respell);
    if (!FILE_FIELDS.some((pattern) => pattern.test(field))) {
      return value.replace(SIZE_CALL, (call, subject: string) =>
        subject.startsWith("'")
          ? call.replace(subject, () => `'${respell(subject.slice(1, -1))}'`)
          : call,
      );
    }
    const { file, name } = splitSourceName(value);
    return sourceName(respell(file), name);
  }
  const found: Respelling[] = [];
  visit(text, {
    onLiteralValue(old: unknown, offset, length, _line, _column, pathOf) {
      if (typeof old !== 'string') return;
      const value = respellAt(pathOf().join('/'), old);
      if (value !== old) found.push({ offset, length, old, value });
    },
  });
  return found;
}

/** The text of a job for its new home. Only those strings change, so a half-typed job moves too. */
export const moveJob = (...args: Parameters<typeof respellings>): string =>
  respellings(...args).reduceRight(
    (text, { offset, length, value }) =>
      text.slice(0, offset) + JSON.stringify(value) + text.slice(offset + length),
    args[0],
  );
