import { create } from 'zustand';
import { plural } from '../../shared/format';
import { SEARCH_LIMITS } from '../../shared/ipc/files';
import { baseName } from '../../shared/paths';
import { fail } from '../../shared/problem';
import { editDocument, getDocument, loadDocument } from '../documents/store';
import { jobFor } from '../job/active';
import { sourcesFirst } from '../job/unsaved';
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

function setTexts(changes: readonly Change[], side: 'before' | 'after'): void {
  for (const change of changes) editDocument(change.path, change[side]);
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
    for (const { path } of sourcesFirst(files)) {
      const before = (await loadDocument(path))?.text;
      if (before === undefined) continue;
      // As if it were opened: another job that has a match must not take the place of its own.
      await jobFor(path).catch(() => {});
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
