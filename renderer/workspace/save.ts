import { isJobFile, JOB_SUFFIX } from '../../shared/job/schema';
import { baseName, withSuffix } from '../../shared/paths';
import { fail } from '../../shared/problem';
import { call } from '../ipc';
import { activeJob, isBlank, sourcesOf } from '../job/active';
import { attempt } from '../workbench/notices';
import { ask } from '../workbench/question';
import { inTurn, refreshDocument } from '../documents/disk';
import { moveJob } from './move-job';
import { announceMove } from '../documents/moves';
import { openPaths } from './open';
import {
  allDocuments,
  getDocument,
  isDirty,
  loadDocument,
  putDocument,
  removeDocument,
  showDocument,
  updateDocument,
  useDocuments,
  type TextDocument,
} from '../documents/store';
import { isUntitled } from '../documents/untitled';

const agreeToConvert = (path: string) =>
  ask({
    title: `Save ${baseName(path)} as UTF-8?`,
    detail: 'The file is in another encoding. As UTF-8 it loses every character that shows as �.',
    answers: ['Save as UTF-8'],
  });

async function agreeToOverwrite(path: string): Promise<boolean> {
  await refreshDocument(path);
  const { conflict, text, savedText } = getDocument(path) ?? {};
  // A tab without changes has just taken the file's text, and has nothing left to save.
  if (conflict === undefined && text === savedText) return false;
  const answer = await ask({
    title: `${baseName(path)} has changed on disk`,
    detail: 'Saving replaces the changes that another program made.',
    answers: ['Overwrite'],
  });
  return !!answer;
}

/** Says whether it wrote: the user may decline to overwrite or to convert the file. */
export async function writeDocument(
  path: string,
  allowed: { overwrite?: boolean; convert?: boolean } = {},
): Promise<boolean> {
  const { overwrite, convert } = allowed;
  const outcome = await inTurn(async () => {
    const document = getDocument(path);
    if (!document) return 'saved';
    const { text, savedText } = document;
    const outcome = await call('files.save', {
      path,
      text,
      base: overwrite ? undefined : savedText,
      convert,
    });
    const settled = { onDisk: true, conflict: undefined, deleted: undefined };
    if (outcome === 'saved')
      updateDocument(path, { ...settled, savedText: text, lossy: undefined });
    return outcome;
  });
  if (outcome === 'saved') return true;
  if (outcome === 'lossy')
    return !!(await agreeToConvert(path)) && writeDocument(path, { ...allowed, convert: true });
  return (await agreeToOverwrite(path)) && writeDocument(path, { ...allowed, overwrite: true });
}

/** A new kernel's job is saved by saving the kernel, which gives both their names. */
function untitledSource(document: TextDocument): TextDocument {
  const sources = isJobFile(document.path) ? sourcesOf(document) : [];
  return getDocument(sources.find(isUntitled) ?? '') ?? document;
}

/** A source takes its job along, since the launch panel edits that from the source's tab. */
export async function saveDocument(document: TextDocument): Promise<boolean> {
  const { path } = document;
  if (isUntitled(path)) return saveDocumentAs(document);
  const job = activeJob();
  const withJob = job && isDirty(job) && sourcesOf(job).includes(path);
  // Saving only the launch settings must not depend on converting the kernel.
  if (withJob && document.lossy && !isDirty(document)) return writeDocument(job.path);
  if (!(isJobFile(path) && isBlank(document)) && !(await writeDocument(path))) return false;
  return withJob ? writeDocument(job.path) : true;
}

/** One that fails is reported, and the rest are still saved. */
export async function saveAll(): Promise<void> {
  for (const { path } of allDocuments()) {
    const document = getDocument(path);
    if (document && isDirty(document)) await attempt(() => saveDocument(document));
  }
}

/**
 * Keeps the launch settings of a source that is saved under a new name, unless it has some there.
 * Gives the job that the copy replaces.
 */
async function copyJob(from: string, to: string): Promise<string | undefined> {
  const path = withSuffix(to, JOB_SUFFIX);
  if (await loadDocument(path)) return;
  // Read only now: a build that ended meanwhile may have edited it.
  const job = [activeJob(), getDocument(withSuffix(from, JOB_SUFFIX))].find(
    (job) => job && sourcesOf(job).includes(from),
  );
  if (!job || isBlank(job)) return;
  const text = moveJob(job.text, job.path, path, (file) => (file === from ? to : file));
  putDocument({ path, text, savedText: text, onDisk: false });
  const replaced = sourcesOf(job).length === 1 ? job.path : undefined;
  if (replaced) announceMove(replaced, path);
  if (job.onDisk || isDirty(job)) await writeDocument(path);
  return replaced;
}

export async function saveDocumentAs(chosen: TextDocument): Promise<boolean> {
  const from = untitledSource(chosen).path;
  const path = await call('files.chooseTarget', { suggested: from });
  const document = getDocument(from);
  if (!path || !document) return false;
  if (path === from) return writeDocument(path, { overwrite: true });
  const target = getDocument(path);
  if (target && isDirty(target)) {
    fail('input', `${baseName(path)} is open with unsaved changes. Save or close it first.`);
  }

  const text = isJobFile(from) ? moveJob(document.text, from, path) : document.text;
  const write = (convert: boolean) =>
    inTurn(() => call('files.save', { path, text, like: from, convert }));
  if ((await write(false)) === 'lossy') {
    if (!(await agreeToConvert(path))) return false;
    await write(true);
  }
  const typedSince = text === document.text ? getDocument(from)?.text : undefined;
  putDocument({ path, text: typedSince ?? text, savedText: text, onDisk: true });
  announceMove(from, path);
  const replaced = isJobFile(from) ? undefined : await copyJob(from, path);
  await openPaths([path]);
  showDocument(path);
  forget(from);
  if (replaced) removeDocument(replaced);
  return true;
}

/** Says whether it closed. */
export async function closeDocument(path: string): Promise<boolean> {
  const document = getDocument(path);
  if (document && isDirty(document)) {
    const answer = await ask({
      title: `Save the changes to ${baseName(path)}?`,
      detail: 'They are lost if you close it without saving.',
      answers: ['Save', "Don't Save"],
    });
    if (!answer) return false;
    const save = () => (isUntitled(path) ? saveDocumentAs(document) : writeDocument(path));
    if (answer === 'Save' && !(await save())) return false;
  }
  forget(path);
  return true;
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
