import { visit } from 'jsonc-parser';
import { sourceName, splitSourceName } from '../../shared/embedded/names';
import { directoryOf, relativePath, resolvePath } from '../../shared/paths';

/** Where a job names a file. Keys that the user chose, such as a define called `file`, are not. */
const FILE_FIELDS = [
  /^sources\/\d+$/,
  /^(buffers\/[^/]+\/init|expect\/[^/]+)\/file$/,
  /^steps\/(?!.*\/args\/).*\/file$/,
];

/**
 * The text of the job at `from` for a new home at `to`, when every other file is where `move` says.
 * Only the paths that would no longer lead to their file change, so a half-typed job moves too.
 */
export function moveJob(
  text: string,
  from: string,
  to: string,
  move = (path: string) => path,
): string {
  let [moved, copied] = ['', 0];
  visit(text, {
    onLiteralValue(value: unknown, offset, length, _line, _column, pathOf) {
      const field = pathOf().join('/');
      if (typeof value !== 'string' || !FILE_FIELDS.some((pattern) => pattern.test(field))) return;
      const { file, name } = splitSourceName(value);
      const target = move(resolvePath(directoryOf(from), file));
      if (resolvePath(directoryOf(to), file) === target) return;
      const renamed = sourceName(relativePath(directoryOf(to), target), name);
      moved += text.slice(copied, offset) + JSON.stringify(renamed);
      copied = offset + length;
    },
  });
  return moved + text.slice(copied);
}
