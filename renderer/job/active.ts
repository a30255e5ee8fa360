import { hostLanguageOf } from '../../shared/embedded/names';
import { isJobFile, JOB_SUFFIX } from '../../shared/job/schema';
import { withSuffix } from '../../shared/paths';
import {
  addDocument,
  allDocuments,
  getDocument,
  loadDocument,
  useDocuments,
  type TextDocument,
} from '../documents/store';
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

/** The job that runs when `path` is in front. Loads it or makes it if need be. */
export async function jobFor(path: string): Promise<TextDocument | undefined> {
  if (isJobFile(path)) return getDocument(path);
  const jobs = [activeJob(), ...allDocuments().filter(({ path }) => isJobFile(path))];
  const owner = jobs.find((job) => job && sourcesOf(job).includes(path));
  if (owner) return owner;
  const isHost = isHostWithKernel(path);
  if (!isHost && (isHeader(path) || isOtherText(path))) return activeJob();

  let beside = withSuffix(path, JOB_SUFFIX);
  // A host program often has the name of the kernel file beside it.
  const taken = isHost && (await loadDocument(beside));
  if (taken && !sourcesOf(taken).includes(path)) beside = path + JOB_SUFFIX;
  origins.set(beside, path);
  if (!(await loadDocument(beside))) addDocument({ path: beside, text: '' }, false);
  return getDocument(beside);
}

async function select(path: string | undefined): Promise<void> {
  let job: TextDocument | undefined;
  try {
    job = path ? await jobFor(path) : undefined;
  } finally {
    // Also on failure: Run must not go on running the job of the tab before.
    if (useDocuments.getState().active === path) {
      const sources = job ? sourcesOf(job) : [];
      const preferred = [path, useJob.getState().sourcePath];
      const sourcePath = preferred.find((p) => p && sources.includes(p)) ?? sources[0];
      useJob.setState({ jobPath: job?.path, sourcePath });
    }
  }
}

let selection = Promise.resolve();

/** Resolves once the active job is that of the tab in front. */
export const jobSelected = (): Promise<void> => selection;

const TYPING_PAUSE_MS = 300;

export function followActiveDocument(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  // A host file gets a job of its own once a kernel is typed into it.
  useDocuments.subscribe(({ active = '', documents }, before) => {
    if (documents[active] === before.documents[active] || !hostLanguageOf(active)) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      const isNew = active !== useJob.getState().sourcePath && isHostWithKernel(active);
      if (isNew) selection = attempt(() => select(active));
    }, TYPING_PAUSE_MS);
  });
  useDocuments.subscribe((now, before) => {
    const { jobPath = '' } = useJob.getState();
    const jobChanged = now.documents[jobPath] !== before.documents[jobPath];
    if (now.active !== before.active || jobChanged) selection = attempt(() => select(now.active));
  });
}
