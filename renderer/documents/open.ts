import type { OpenedFile } from '../../shared/ipc/files';
import { isJobFile } from '../../shared/job/schema';
import { jobFor, jobSelected, sourcesOf } from '../job/active';
import { attempt } from '../workbench/notices';
import { addDocument, addTab, loadDocument, showDocument } from './store';

/** Opens the file's job and that job's sources, and gives the tab to put in front. */
async function openWithJob(path: string): Promise<string> {
  const job = await jobFor(path);
  if (!job) return path;
  // A source that can't be read is for the build to report, at its place in the job.
  const loaded = await Promise.all(sourcesOf(job).map((s) => loadDocument(s).catch(() => {})));
  const sources = loaded.flatMap((source) => source?.path ?? []);
  for (const tab of [...sources, job.path]) addTab(tab);
  return isJobFile(path) ? (sources[0] ?? path) : path;
}

export async function openFiles(files: readonly OpenedFile[]): Promise<void> {
  for (const file of files) addDocument(file);
  let front: string | undefined;
  for (const { path } of files) {
    let tab = path;
    await attempt(async () => (tab = await openWithJob(path)));
    addTab(path);
    front ??= tab;
  }
  if (!front) return;
  // By way of the file itself, in case another open job has the same source.
  showDocument(files[0]!.path);
  await jobSelected();
  showDocument(front);
}
