import { applyJobEdits } from '../../shared/job/edit';
import { isJobFile, JOB_SUFFIX } from '../../shared/job/schema';
import { baseName, directoryOf, relativePath, withSuffix } from '../../shared/paths';
import { call } from '../ipc';
import { activeJob, isBlank, sourcesOf } from '../job/active';
import { ask } from '../workbench/question';
import { openFiles } from './open';
import {
  allDocuments,
  getDocument,
  isDirty,
  loadDocument,
  putDocument,
  removeDocument,
  showDocument,
  type TextDocument,
  updateDocument,
  useDocuments,
} from './store';

async function write({ path, text }: TextDocument): Promise<void> {
  await call('files.save', { path, text });
  updateDocument(path, { savedText: text, onDisk: true });
}

/** A source takes its job along, since the launch panel edits that from the source's tab. */
export async function saveDocument(document: TextDocument): Promise<void> {
  const job = activeJob();
  if (!isBlank(document)) await write(document);
  if (job && isDirty(job) && sourcesOf(job).includes(document.path)) await write(job);
}

/** The job's text for a new home at `path`. */
function moveJob(job: TextDocument, path: string, sources: readonly string[]): string {
  const value = sources.map((source) => relativePath(directoryOf(path), source));
  return applyJobEdits(job.text, [{ path: ['sources'], value }]);
}

/**
 * Keeps the launch settings of a source that is saved under a new name, unless it has some there.
 * Gives the job that the copy replaces.
 */
async function copyJob(from: string, to: string): Promise<string | undefined> {
  const job = activeJob();
  const path = withSuffix(to, JOB_SUFFIX);
  if (!job || isBlank(job) || !sourcesOf(job).includes(from) || (await loadDocument(path))) return;
  const sources = sourcesOf(job).map((source) => (source === from ? to : source));
  const text = moveJob(job, path, sources);
  putDocument({ path, text, savedText: text, onDisk: false });
  if (job.onDisk || isDirty(job)) await write(getDocument(path)!);
  return sources.length === 1 ? job.path : undefined;
}

export async function saveDocumentAs(document: TextDocument): Promise<void> {
  const { path: from, text } = document;
  const path = await call('files.saveAs', { suggested: from, text });
  if (!path) return;
  putDocument({ path, text: getDocument(from)?.text ?? text, savedText: text, onDisk: true });
  if (path === from) return;
  const replaced = isJobFile(from) ? undefined : await copyJob(from, path);
  if (isJobFile(from) && directoryOf(path) !== directoryOf(from) && sourcesOf(document).length) {
    await write({ ...document, path, text: moveJob(document, path, sourcesOf(document)) });
    updateDocument(path, { text: getDocument(path)!.savedText });
  }
  await openFiles([{ path, text }]);
  showDocument(path);
  forget(from);
  if (replaced) removeDocument(replaced);
}

export async function closeDocument(path: string): Promise<void> {
  const document = getDocument(path);
  if (document && isDirty(document)) {
    const answer = await ask({
      title: `Save the changes to ${baseName(path)}?`,
      detail: 'They are lost if you close it without saving.',
      answers: ['Save', "Don't Save"],
    });
    if (!answer) return;
    if (answer === 'Save') await write(getDocument(path) ?? document);
  }
  forget(path);
}

/** A job that only this source needed goes with it, if the user has no stake in it. */
function forget(path: string): void {
  const { tabs } = useDocuments.getState();
  const unneeded = allDocuments().filter(
    (job) =>
      isJobFile(job.path) &&
      !isDirty(job) &&
      (!job.onDisk || !tabs.includes(job.path)) &&
      sourcesOf(job).every((source) => source === path || !tabs.includes(source)),
  );
  removeDocument(path);
  for (const job of unneeded) removeDocument(job.path);
}
