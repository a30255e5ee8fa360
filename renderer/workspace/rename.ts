import { afterRenames, moveJob, type Rename } from '../../shared/job/move';
import { isJobFile, JOB_SUFFIX } from '../../shared/job/schema';
import { baseName, directoryOf, resolvePath, withSuffix } from '../../shared/paths';
import { fail } from '../../shared/problem';
import { call } from '../ipc';
import { isBlank, openJobs, sourcesOf } from '../job/active';
import { nameError } from '../workbench/file-names';
import { attempt } from '../workbench/notices';
import { askText } from '../workbench/question';
import { inTurn } from '../documents/disk';
import { withPaths } from '../documents/halves';
import { announceMove } from '../documents/moves';
import { useRecent } from '../documents/recent';
import { writeDocument } from './save';
import {
  allDocuments,
  getDocument,
  isDirty,
  loadDocument,
  setHalves,
  useDocuments,
  type TextDocument,
} from '../documents/store';

type Move = (path: string) => string;

function moveDocument(document: TextDocument, move: Move): TextDocument {
  const { path, onDisk } = document;
  if (!isJobFile(path)) return { ...document, path: move(path) };
  const text = moveJob(document.text, path, move(path), move);
  const savedText = onDisk || isDirty(document) ? document.savedText : text;
  return { ...document, path: move(path), text, savedText };
}

function moveDocuments(move: Move): void {
  for (const { path } of allDocuments()) announceMove(path, move(path));
  const moved = allDocuments()
    .filter((document) => !isJobFile(document.path) || !isBlank(document))
    .map((document) => moveDocument(document, move));
  const documents = Object.fromEntries(moved.map((document) => [document.path, document]));
  const pathOf = (path: string) => documents[move(path)]?.path;
  setHalves(
    useDocuments.getState().halves.map((half) => withPaths(half, pathOf)),
    { documents },
  );
  useRecent.setState(({ entries }) => ({
    entries: entries.map((entry) => ({ ...entry, path: move(entry.path) })),
  }));
}

const KERNEL_FILE = /\.(o?cl|clc|clcpp|opencl)$/i;

/**
 * The job that bears a source's name goes on bearing it, unless that name is taken. That of a bare
 * source need not exist, and still has a history.
 */
async function companionOf(from: string, to: string): Promise<Rename | undefined> {
  const [job, renamed] = [withSuffix(from, JOB_SUFFIX), withSuffix(to, JOB_SUFFIX)];
  const load = (path: string) => loadDocument(path).catch(() => undefined);
  const document = isJobFile(from) ? undefined : await load(job);
  const belongs = document ? sourcesOf(document).includes(from) : KERNEL_FILE.test(from);
  return belongs && !(await load(renamed)) ? [job, renamed] : undefined;
}

/** Asks for a new name for a file or a folder, and gives its new path. Tabs and jobs follow. */
export async function renameEntry(from: string): Promise<string | undefined> {
  const name = await askText({
    title: `Rename ${baseName(from)}`,
    answer: 'Rename',
    value: baseName(from),
    validate: nameError,
  });
  const to = name && resolvePath(directoryOf(from), name);
  if (!to || to === from) return undefined;
  const unsaved = getDocument(to) && isDirty(getDocument(to)!);
  if (unsaved) fail('input', `${name} is open with unsaved changes. Save or close it first.`);

  const companion = await companionOf(from, to);
  const saved = new Set(
    allDocuments()
      .filter((d) => d.onDisk && !isDirty(d))
      .map((d) => d.path),
  );
  const renames: Rename[] = [];
  const move = afterRenames(renames);
  await inTurn(async () => {
    try {
      if (getDocument(from)?.onDisk !== false) await call('files.rename', { from, to });
      renames.push([from, to]);
      if (!companion) return;
      if (getDocument(companion[0])?.onDisk)
        await call('files.rename', { from: companion[0], to: companion[1] });
      renames.push(companion);
    } finally {
      if (renames.length) {
        const texts = Object.fromEntries(openJobs().map(({ path, text }) => [path, text]));
        await attempt(() => call('job.moved', { renames, texts }));
        moveDocuments(move);
      }
    }
  });
  // A job with no changes of the user's is saved at once, so that it still runs from a terminal.
  for (const path of [...saved].map(move)) {
    const document = getDocument(path);
    if (document && isJobFile(path) && isDirty(document)) await writeDocument(path);
  }
  return to;
}
