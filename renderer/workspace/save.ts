import { parse } from 'jsonc-parser';
import { create } from 'zustand';
import { applyJobEdits } from '../../shared/job/edit';
import { afterRenames, moveJob, type Rename } from '../../shared/job/move';
import { quoteWord } from '../../shared/job/options';
import { isJobFile, JOB_SUFFIX } from '../../shared/job/schema';
import { baseName, directoryOf, relativePath, withSuffix } from '../../shared/paths';
import { fail } from '../../shared/problem';
import { call } from '../ipc';
import { activeJob, isBlank, openJobs, pathsOfProgram, sourcesOf } from '../job/active';
import { isInSight, jobsBehind } from '../job/unsaved';
import { attempt } from '../workbench/notices';
import { ask } from '../workbench/question';
import { inTurn, refreshDocument } from '../documents/disk';
import type { Half } from '../documents/halves';
import { announceMove } from '../documents/moves';
import { openPaths } from './open';
import {
  allDocuments,
  getDocument,
  hasTab,
  isDirty,
  loadDocument,
  putDocument,
  removeDocument,
  removeTab,
  setHalves,
  updateDocument,
  useDocuments,
  type TextDocument,
} from '../documents/store';
import { lacksHome } from '../documents/untitled';

/** Counts the saves that changed a file. */
export const useSaves = create(() => 0);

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
    if (outcome !== 'saved') return outcome;
    updateDocument(path, { ...settled, savedText: text, lossy: undefined });
    if (text !== savedText) useSaves.setState((count) => count + 1);
    return outcome;
  });
  if (outcome === 'saved') return true;
  if (outcome === 'lossy')
    return !!(await agreeToConvert(path)) && writeDocument(path, { ...allowed, convert: true });
  return (await agreeToOverwrite(path)) && writeDocument(path, { ...allowed, overwrite: true });
}

/** The job of a new kernel or an example is saved by saving the kernel, which gives both their names. */
function homelessSource(document: TextDocument): TextDocument {
  const sources = isJobFile(document.path) && lacksHome(document.path) ? sourcesOf(document) : [];
  return getDocument(sources.find(lacksHome) ?? '') ?? document;
}

const needsSaving = (document: TextDocument) => isDirty(document) || !!document.deleted;

/** Stops at the first that the user declines to save. */
async function saveEach(documents: readonly TextDocument[]): Promise<boolean> {
  for (const document of documents) {
    const { path } = document;
    // Saving a kernel under a new name has taken its job along.
    if (!getDocument(path)) continue;
    if (!(await (lacksHome(path) ? saveDocumentAs(document) : writeDocument(path)))) return false;
  }
  return true;
}

/** A source takes its jobs along, since the launch panel edits those from the source's tab. */
export async function saveDocument(document: TextDocument): Promise<boolean> {
  const { path } = document;
  if (lacksHome(path)) return saveDocumentAs(document);
  if (isJobFile(path) && isBlank(document)) return true;
  const jobs = [...new Set([activeJob() ?? [], jobsBehind(path)].flat())].filter(
    (job) => needsSaving(job) && sourcesOf(job).includes(path),
  );
  // Saving only the launch settings must not depend on converting the kernel.
  return saveEach(jobs.length && !needsSaving(document) ? jobs : [document, ...jobs]);
}

/** One that fails is reported, and the rest are still saved. */
export async function saveAll(): Promise<void> {
  const asked = new Set<string>();
  for (const { path } of allDocuments()) {
    const document = getDocument(path);
    if (!document || !isDirty(document) || asked.has(homelessSource(document).path)) continue;
    asked.add(homelessSource(document).path);
    await attempt(() => saveDocument(document));
  }
}

/** A copy of a job starts with the original's history and tuning results. */
function handOverResults({ path, text }: TextDocument, renames: readonly Rename[]): Promise<void> {
  const request = { renames, texts: { [path]: text }, keep: !lacksHome(path) };
  return attempt(() => call('job.moved', request));
}

/** The folders in which the copy of a job must be told to look for its headers. */
async function foldersLeftBehind(job: TextDocument, path: string, renames: readonly Rename[]) {
  const folders = new Set([...renames.map(([from]) => from), job.path].map(directoryOf));
  folders.delete(directoryOf(path));
  if (!folders.size || isBlank(job)) return [];
  const move = afterRenames(renames);
  const copy = { ...job, path, text: moveJob(job.text, job.path, path, move) };
  const [before, after] = await Promise.all([pathsOfProgram(job), pathsOfProgram(copy)]);
  return !after.length || before.every((file) => after.includes(move(file))) ? [] : [...folders];
}

function textOfCopy(
  job: TextDocument,
  path: string,
  renames: readonly Rename[],
  folders: string[],
) {
  const text = moveJob(job.text, job.path, path, afterRenames(renames));
  if (!folders.length) return text;
  const added = folders.map((folder) => `-I ${quoteWord(relativePath(directoryOf(path), folder))}`);
  const value = [parse(text).options ?? [], added].flat().join(' ');
  return applyJobEdits(text, [{ path: ['options'], value }]);
}

/**
 * Keeps the launch settings of a source that is saved under a new name, unless it has some there.
 * Gives the job that the copy replaces.
 */
async function copyJob(from: string, to: string): Promise<string | undefined> {
  const path = withSuffix(to, JOB_SUFFIX);
  const found = [activeJob(), getDocument(withSuffix(from, JOB_SUFFIX))].find(
    (job) => job && sourcesOf(job).includes(from),
  );
  if (!found || (await loadDocument(path))) return;
  const renames: Rename[] = [
    [from, to],
    [found.path, path],
  ];
  const folders = await foldersLeftBehind(found, path, renames);
  await handOverResults(found, renames);
  // Read again: a build that ended meanwhile may have edited it.
  const job = getDocument(found.path);
  if (!job || isBlank(job)) return;
  const text = textOfCopy(job, path, renames, folders);
  putDocument({ path, text, savedText: text, onDisk: false });
  const replaced = sourcesOf(job).length === 1 ? job.path : undefined;
  if (replaced) announceMove(replaced, path);
  if (job.onDisk || isDirty(job) || folders.length) await writeDocument(path);
  return replaced;
}

export async function saveDocumentAs(chosen: TextDocument): Promise<boolean> {
  const from = homelessSource(chosen).path;
  const path = await call('files.chooseTarget', { suggested: from });
  const document = getDocument(from);
  if (!path || !document) return false;
  if (path === from) return writeDocument(path, { overwrite: true });
  const target = getDocument(path);
  if (target && isDirty(target)) {
    fail('input', `${baseName(path)} is open with unsaved changes. Save or close it first.`);
  }

  const renames: Rename[] = [[from, path]];
  const text = isJobFile(from)
    ? textOfCopy(document, path, renames, await foldersLeftBehind(document, path, renames))
    : document.text;
  const write = (convert: boolean) =>
    inTurn(() => call('files.save', { path, text, like: from, convert }));
  if ((await write(false)) === 'lossy') {
    if (!(await agreeToConvert(path))) return false;
    await write(true);
  }
  if (isJobFile(from)) await handOverResults(document, renames);
  const typedSince = text === document.text ? getDocument(from)?.text : undefined;
  putDocument({ path, text: typedSince ?? text, savedText: text, onDisk: true });
  announceMove(from, path);
  const replaced = isJobFile(from) ? undefined : await copyJob(from, path);
  // The copy's tab stands beside the original's, in each half that has one.
  const withCopy = (half: Half) => ({
    ...half,
    tabs: [...new Set(half.tabs.flatMap((tab) => (tab === from ? [tab, path] : tab)))],
    active: half.active === from ? path : half.active,
  });
  setHalves(useDocuments.getState().halves.map(withCopy));
  await openPaths([path], { asText: true });
  forget(from);
  if (replaced) removeDocument(replaced);
  return true;
}

function askToSave(path: string, unsaved: readonly TextDocument[]) {
  const jobs = unsaved.filter((document) => document.path !== path);
  const names = jobs.map((job) => baseName(job.path)).join(', ');
  const name = baseName(path);
  const both = jobs.length ? `${name} and its launch settings` : name;
  return ask({
    title: `Save the changes to ${jobs.length < unsaved.length ? both : `the launch settings of ${name}`}?`,
    detail: `They are lost if you close it without saving.${names && ` Launch settings are saved in ${names}.`}`,
    answers: ['Save', "Don't Save"],
  });
}

/** Says whether it closed. */
export async function closeDocument(path: string): Promise<boolean> {
  const document = getDocument(path);
  if (!document) return true;
  // Only the text goes: the job is still in the launch panel, and its kernel's tab stands for it.
  if (isInSight(document, path)) return (removeTab(path), true);
  const jobs = jobsBehind(path).filter((job) => !isInSight(job, path));
  const unsaved = [document, ...jobs].filter(isDirty);
  const answer = unsaved.length ? await askToSave(path, unsaved) : "Don't Save";
  if (!answer || (answer === 'Save' && !(await saveEach(unsaved)))) return false;
  forget(path, answer === 'Save' ? [] : unsaved);
  return true;
}

/** What only this file needed goes with it, unless that has unsaved changes and is not in `givenUp`. */
export function forget(path: string, givenUp: readonly TextDocument[] = []): void {
  const isUnneeded = (job: TextDocument) =>
    job.path === path ||
    givenUp.some((other) => other.path === job.path) ||
    (!isDirty(job) &&
      (!job.onDisk || !hasTab(job.path)) &&
      sourcesOf(job).every((source) => source === path || !hasTab(source)));
  const jobs = openJobs().filter(isUnneeded);
  const needed = openJobs().flatMap((job) => (jobs.includes(job) ? [] : sourcesOf(job)));
  const sources = jobs
    .flatMap(sourcesOf)
    .filter((source) => !needed.includes(source) && !hasTab(source));
  removeDocument(path, ...jobs.map((job) => job.path), ...sources);
}
