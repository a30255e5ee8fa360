import { hostLanguageOf } from '../../shared/embedded/names';
import { isJobFile, JOB_SUFFIX } from '../../shared/job/schema';
import { withSuffix } from '../../shared/paths';
import type { JobRequest } from '../../shared/task';
import { mapByPath } from '../documents/moves';
import {
  addDocument,
  allDocuments,
  getDocument,
  loadDocument,
  useDocuments,
  type TextDocument,
} from '../documents/store';
import { call } from '../ipc';
import { isOtherText } from '../workbench/file-names';
import { attempt } from '../workbench/notices';
import { outlineOf } from './outline';
import { useJob } from './store';
import { isHostWithKernel } from './strings';

export const isHeader = (path: string) => /\.(h|hpp|clh|inc|inl)$/i.test(path);

/** The source that each job in memory was made for, which its empty text can't say. */
const origins = new Map<string, string>();

export const isBlank = (job: TextDocument): boolean => !job.onDisk && !job.text.trim();

export function sourcesOf(job: TextDocument): readonly string[] {
  const { sources } = outlineOf(job);
  const origin = origins.get(job.path);
  return sources.length || !origin ? sources : [origin];
}

export function activeJob(): TextDocument | undefined {
  const { jobPath } = useJob.getState();
  return jobPath ? getDocument(jobPath) : undefined;
}

/** The part of a request that gives a job as the window shows it, saved or not. */
export function filesOfJob(job: TextDocument): Pick<JobRequest, 'file' | 'texts'> {
  // Any open source may be included by another.
  const sources = allDocuments().filter(
    ({ path }) => !isJobFile(path) && (!isOtherText(path) || sourcesOf(job).includes(path)),
  );
  const documents = isBlank(job) ? sources : [job, ...sources];
  return {
    file: isBlank(job) ? sourcesOf(job)[0]! : job.path,
    texts: Object.fromEntries(documents.map(({ path, text }) => [path, text])),
  };
}

/** Its sources and all that they include. */
export async function pathsOfProgram(job: TextDocument): Promise<string[]> {
  const program = await call('language.program', filesOfJob(job)).catch(() => undefined);
  return [...sourcesOf(job), ...(program?.files.map(({ path }) => path) ?? [])];
}

export const openJobs = (): TextDocument[] => allDocuments().filter(({ path }) => isJobFile(path));

/** The paths of the open jobs that are built from this file. */
export async function jobsUsing(path: string): Promise<string[]> {
  const jobs = openJobs();
  const programs = await Promise.all(
    jobs.map(async (job) => (isHeader(path) ? pathsOfProgram(job) : sourcesOf(job))),
  );
  return jobs.filter((_, i) => programs[i]!.includes(path)).map((job) => job.path);
}

/** The job that the user chose for a header, or that a source was last shown with. */
export const chosen = mapByPath<string>();

/** The open job that is built from a source. Of several, the active one, or else its last. */
export const ownerOf = (path: string): TextDocument | undefined =>
  [activeJob(), getDocument(chosen.get(path) ?? ''), ...openJobs()].find(
    (job) => job && sourcesOf(job).includes(path),
  );

/** The job that a file in view belongs to. In the other half, that need not be the active one. */
export const jobPathOf = (path: string): string | undefined =>
  ownerOf(path)?.path ?? useJob.getState().jobPath;

async function jobForHeader(path: string): Promise<TextDocument | undefined> {
  const own = getDocument(chosen.get(path) ?? '');
  if (own || openJobs().every((job) => job === activeJob())) return own ?? activeJob();
  const users = await jobsUsing(path);
  const active = activeJob();
  return !users[0] || (active && users.includes(active.path)) ? active : getDocument(users[0]);
}

/** The job that runs when `path` is in front. Loads it or makes it if need be. */
export async function jobFor(path: string): Promise<TextDocument | undefined> {
  if (isJobFile(path)) return getDocument(path);
  const owner = ownerOf(path);
  if (owner) return owner;
  const isHost = isHostWithKernel(path);
  if (!isHost && isHeader(path)) return jobForHeader(path);
  if (!isHost && isOtherText(path)) return activeJob();

  let beside = withSuffix(path, JOB_SUFFIX);
  // A host program often has the name of the kernel file beside it.
  const taken = isHost && (await loadDocument(beside));
  if (taken && !sourcesOf(taken).includes(path)) beside = path + JOB_SUFFIX;
  origins.set(beside, path);
  if (!(await loadDocument(beside))) addDocument({ path: beside, text: '' }, false);
  return getDocument(beside);
}

let selections = 0;

async function select(path: string | undefined): Promise<void> {
  const turn = ++selections;
  let job: TextDocument | undefined;
  try {
    job = path ? await jobFor(path) : undefined;
  } finally {
    // Also on failure: Run must not go on running the job of the tab before.
    if (turn === selections && useDocuments.getState().active === path) {
      const sources = job ? sourcesOf(job) : [];
      const preferred = [path, useJob.getState().sourcePath];
      const sourcePath = preferred.find((p) => p && sources.includes(p)) ?? sources[0];
      if (job && path && path === sourcePath && !isHeader(path)) chosen.set(path, job.path);
      useJob.setState({ jobPath: job?.path, sourcePath });
    }
  }
}

let selection = Promise.resolve();

/** Resolves once the active job is that of the tab in front. */
export async function jobSelected(): Promise<void> {
  for (let awaited; awaited !== selection; await awaited) awaited = selection;
}

/** For a file in front that more than one job could run. */
export function chooseJob(jobPath: string): void {
  const { active } = useDocuments.getState();
  if (active && isHeader(active)) chosen.set(active, jobPath);
  useJob.setState({ jobPath });
  selection = attempt(() => select(active));
}

const TYPING_PAUSE_MS = 300;

export function followActiveDocument(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  // A host file gets a job of its own once a kernel is typed into it.
  useDocuments.subscribe(({ active = '', documents }, before) => {
    if (documents[active] === before.documents[active] || !hostLanguageOf(active)) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      const isInFront = active === useDocuments.getState().active;
      const isNew =
        isInFront && active !== useJob.getState().sourcePath && isHostWithKernel(active);
      if (isNew) selection = attempt(() => select(active));
    }, TYPING_PAUSE_MS);
  });
  useDocuments.subscribe((now, before) => {
    const { jobPath = '' } = useJob.getState();
    const jobChanged = now.documents[jobPath] !== before.documents[jobPath];
    if (now.active !== before.active || jobChanged) selection = attempt(() => select(now.active));
  });
}
