import { isJobFile } from '../../shared/job/schema';
import { baseName } from '../../shared/paths';
import { fail } from '../../shared/problem';
import { forgetRecent, noteRecent } from '../documents/recent';
import { addDocument, addTab, getDocument, loadDocument, showDocument } from '../documents/store';
import { call } from '../ipc';
import { jobFor, jobSelected, sourcesOf } from '../job/active';
import { attempt } from '../workbench/notices';
import { contributions } from '../workbench/registry';

const BINARY_DATA = /\.(npy|png|bin|raw)$/i;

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

/** Each in a tab, with its job. One that can't be read is reported, and the rest still open. */
export async function openFiles(paths: readonly string[]): Promise<string[]> {
  const opened: string[] = [];
  let front: string | undefined;
  for (const path of paths) {
    await attempt(async () => {
      if (BINARY_DATA.test(path))
        fail(
          'input',
          `${baseName(path)} holds data. To load it, drop it on a buffer in the Launch panel.`,
        );
      const file = getDocument(path)?.onDisk ? null : await call('files.read', { path });
      if (file) addDocument(file);
      if (getDocument(path)) return opened.push(path);
      forgetRecent(path);
      fail('input', `Cannot open ${path}: there is no such file.`);
    });
  }
  for (const path of opened) {
    let tab = path;
    await attempt(async () => (tab = await openWithJob(path)));
    addTab(path);
    front ??= tab;
  }
  if (!front) return opened;
  // By way of the file itself, in case another open job has the same source.
  showDocument(opened[0]!);
  await jobSelected();
  showDocument(front);
  return opened;
}

async function opensElsewhere(path: string): Promise<boolean> {
  for (const open of contributions('open')) if (await open(path)) return true;
  return false;
}

/** For the files and folders that the user picks, which also go on the recent list. */
export async function openPaths(paths: readonly string[]): Promise<void> {
  const files = [];
  for (const path of paths) if (!(await opensElsewhere(path))) files.push(path);
  for (const path of await openFiles(files)) noteRecent({ path, folder: false });
}
