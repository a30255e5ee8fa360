import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { isJobFile } from '../../shared/job/schema';
import { createSerialQueue } from '../../shared/serial';
import { bridge, call } from '../ipc';
import { attempt } from '../workbench/notices';
import {
  getDocument,
  hasTab,
  isDirty,
  removeDocument,
  updateDocument,
  useDocuments,
} from './store';

/** One at a time: a read that overlapped a save would take the old text for someone's change. */
export const inTurn = createSerialQueue();

/** Takes the file's present text, or notes a conflict if the document has changes of its own. */
export const refreshDocument = (path: string): Promise<void> =>
  inTurn(async () => {
    // What can't be read just now stays as it is. Saving it says what is wrong.
    const file = await call('files.read', { path }).catch(() => undefined);
    const document = getDocument(path);
    if (!document || file === undefined) return;
    if (!file) {
      if (!document.onDisk) return;
      const needed = isDirty(document) || hasTab(path) || isJobFile(path);
      if (!needed) return removeDocument(path);
      return updateDocument(path, { deleted: true, conflict: undefined });
    }
    const { text, lossy } = file;
    const found = { onDisk: true, deleted: undefined, conflict: undefined, lossy };
    if (text === document.savedText) updateDocument(path, found);
    else if (isDirty(document) && text !== document.text) {
      updateDocument(path, { ...found, conflict: text });
    } else updateDocument(path, { ...found, text, savedText: text });
  });

/** The editor applies the disk's text as an edit, so Undo brings the user's own back. */
export function resolveConflict(path: string, keep: 'mine' | 'disk'): void {
  const { conflict, text } = getDocument(path) ?? {};
  if (conflict === undefined) return;
  const kept = keep === 'mine' ? text : conflict;
  updateDocument(path, { text: kept, savedText: conflict, conflict: undefined });
}

export async function revertDocument(path: string): Promise<void> {
  const document = getDocument(path);
  if (document) updateDocument(path, { text: document.savedText });
  await refreshDocument(path);
}

/** Folders to watch beside the documents. */
export const useWatchedFolders = create(() => ({ folders: [] as readonly string[] }));

/** Data files to watch beside them. */
export const useWatchedData = create(() => ({ files: [] as readonly string[] }));

export function followDisk(): void {
  let watched: string[] = [];
  function watch() {
    const { documents } = useDocuments.getState();
    const paths = [
      ...Object.keys(documents),
      ...useWatchedFolders.getState().folders,
      ...useWatchedData.getState().files,
    ];
    if (shallow(paths, watched)) return;
    watched = paths;
    void attempt(() => call('files.watch', paths));
  }
  useDocuments.subscribe(watch);
  useWatchedFolders.subscribe(watch);
  useWatchedData.subscribe(watch);
  bridge.on('changed', ({ paths }) => {
    for (const path of paths) if (getDocument(path)) void refreshDocument(path);
  });
}
