import { plural } from '../../shared/format';
import type { Label } from '../../shared/history/model';
import { isJobFile } from '../../shared/job/schema';
import { addTab, editDocument, loadDocument, putDocument } from '../documents/store';
import { call } from '../ipc';
import { jobRequest } from '../tasks/request';
import { ask } from '../workbench/question';
import { refreshHistory, useHistory } from './store';

const file = () => useHistory.getState().jobPath!;

/** With no id, leaves the job without a baseline. */
export async function pinEntry(id?: number): Promise<void> {
  await call('history.pin', { file: file(), id });
  await refreshHistory();
}

export async function labelEntry(id: number, label: Label): Promise<void> {
  await call('history.label', { file: file(), id, ...label });
  await refreshHistory();
}

/** The old texts become unsaved edits, which Undo takes back. The present ones go into the history. */
export async function restoreEntry(id: number): Promise<void> {
  const { files } = await call('history.restore', { ...jobRequest(), id });
  const paths = Object.keys(files);
  // All are read before any is changed, so that a failure does not leave half a version.
  const documents = await Promise.all(paths.map(loadDocument));
  paths.forEach((path, i) => {
    if (documents[i]) editDocument(path, files[path]!);
    else putDocument({ path, text: files[path]!, savedText: '', onDisk: false });
    if (!isJobFile(path)) addTab(path);
  });
  await refreshHistory();
  useHistory.setState({ selected: id });
}

export async function deleteEntries(ids: readonly number[]): Promise<void> {
  const request = { file: file(), ids: [...ids] };
  const what = ids.length === 1 ? `entry #${ids[0]}` : plural(ids.length, 'entry', 'entries');
  const detail = 'Times and kept texts go for good. Your own files stay as they are.';
  if (!(await ask({ title: `Delete ${what}?`, detail, answers: ['Delete'] }))) return;
  await call('history.remove', request);
  await refreshHistory();
}
