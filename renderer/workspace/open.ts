import { isJobFile } from '../../shared/job/schema';
import { baseName } from '../../shared/paths';
import { fail } from '../../shared/problem';
import { forgetRecent, noteRecent } from '../documents/recent';
import {
  addDocument,
  addTab,
  getDocument,
  loadDocument,
  showDocument,
  type TextDocument,
} from '../documents/store';
import { call } from '../ipc';
import { chooseJob, jobFor, jobSelected, sourcesOf } from '../job/active';
import { attempt } from '../workbench/notices';
import { contributions } from '../workbench/registry';

const BINARY_DATA = /\.(npy|png|bin|raw)$/i;

/** One that can't be read is for the build to report, at its place in the job. */
export async function loadSources(job: TextDocument): Promise<TextDocument[]> {
  const loaded = await Promise.all(sourcesOf(job).map((s) => loadDocument(s).catch(() => {})));
  return loaded.flatMap((source) => source ?? []);
}

/** Loads the file's job and that job's sources. Gives the tabs that stand for the file. */
async function tabsFor(path: string, asText: boolean): Promise<string[]> {
  const job = await jobFor(path);
  const sources = job ? await loadSources(job) : [];
  if (asText || !isJobFile(path) || !sources.length) return [path];
  const kernels = sources.filter(({ text }) => /\b(__)?kernel\s/.test(text));
  return (kernels.length ? kernels : sources.slice(0, 1)).map((source) => source.path);
}

interface OpenOptions {
  /** A job file gets a tab itself, in place of its kernels. */
  readonly asText?: boolean;
}

/** Each in a tab, with its job. One that can't be read is reported, and the rest still open. */
export async function openFiles(
  paths: readonly string[],
  { asText = false }: OpenOptions = {},
): Promise<string[]> {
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
    let tabs = [path];
    await attempt(async () => (tabs = await tabsFor(path, asText)));
    for (const tab of tabs) addTab(tab);
    front ??= tabs[0];
  }
  if (!front) return opened;
  showDocument(front);
  // Another open job may have the same source.
  if (front !== opened[0]) chooseJob(opened[0]!);
  await jobSelected();
  return opened;
}

async function opensElsewhere(path: string): Promise<boolean> {
  for (const open of contributions('open')) if (await open(path)) return true;
  return false;
}

/** For the files and folders that the user picks, which also go on the recent list. */
export async function openPaths(paths: readonly string[], options?: OpenOptions): Promise<void> {
  const files = [];
  for (const path of paths) if (!(await opensElsewhere(path))) files.push(path);
  for (const path of await openFiles(files, options)) noteRecent({ path, folder: false });
}
