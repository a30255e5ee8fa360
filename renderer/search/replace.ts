import { create } from 'zustand';
import { plural } from '../../shared/format';
import { SEARCH_LIMITS } from '../../shared/ipc/files';
import { isJobFile } from '../../shared/job/schema';
import { baseName } from '../../shared/paths';
import { fail } from '../../shared/problem';
import { editDocument, getDocument, loadDocument } from '../documents/store';
import { notify } from '../workbench/notices';
import { withMatcher } from './guarded';
import { useQuery, useResults } from './store';

interface Change {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/** What the last Replace All did. */
export const useReplaced = create(() => ({ changes: [] as readonly Change[] }));

/** Sources first: a job's changes need no tab once its kernel has one. */
function setTexts(changes: readonly Change[], side: 'before' | 'after'): void {
  const inOrder = [...changes].sort((a, b) => +isJobFile(a.path) - +isJobFile(b.path));
  for (const change of inOrder) editDocument(change.path, change[side]);
}

/** Writes no file: each gets an unsaved edit. It changes all of them or none. */
export async function replaceAll(): Promise<void> {
  const { replacement, ...query } = useQuery.getState();
  const { files, cut } = useResults.getState();
  const most = SEARCH_LIMITS.replacedFiles;
  if (cut)
    fail('input', 'Nothing was replaced, since not all matches are listed. Narrow the search.');
  if (files.length > most)
    fail('input', `Replace All changes at most ${most} files at a time. Narrow the search.`);
  const changes: Change[] = [];
  await withMatcher(new AbortController().signal, async (ask) => {
    for (const { path } of files) {
      const before = (await loadDocument(path))?.text;
      if (before === undefined) continue;
      const after = await ask(baseName(path), (r) => r.replaceIn(before, query, replacement));
      if (after !== before) changes.push({ path, before, after });
    }
  });
  if (changes.some(({ path, before }) => getDocument(path)?.text !== before))
    fail('input', 'Nothing was replaced, since a file changed meanwhile. Try again.');
  setTexts(changes, 'after');
  useReplaced.setState({ changes });
}

/** A file that was edited or closed since then is left alone. */
export function undoReplace(): void {
  const { changes } = useReplaced.getState();
  const intact = changes.filter(({ path, after }) => getDocument(path)?.text === after);
  const left = changes.filter((change) => !intact.includes(change));
  setTexts(intact, 'before');
  useReplaced.setState({ changes: [] });
  const names = left.map(({ path }) => baseName(path)).join(', ');
  if (left.length)
    notify(
      `Undo left ${plural(left.length, 'file')} alone that you have edited or closed since: ${names}.`,
    );
}
