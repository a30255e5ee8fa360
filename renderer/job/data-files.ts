import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { createSerialQueue } from '../../shared/serial';
import { useWatchedData } from '../documents/disk';
import { useDocuments } from '../documents/store';
import { bridge, call } from '../ipc';
import { activeJob, openJobs } from './active';
import { outlineOf } from './outline';
import { useJob } from './store';

type Stamps = Readonly<Record<string, string>>;

/** A file that no job names yet, and that is watched all the same. */
export const usePreviewedFile = create<{ readonly path?: string }>(() => ({}));

/** An older answer must not overtake a newer one. */
const inTurn = createSerialQueue();

function activeDataFiles(): readonly string[] {
  const job = activeJob();
  return job ? outlineOf(job).dataFiles : [];
}

const takeStamps = (paths: readonly string[]): Promise<Stamps> =>
  inTurn(async () => {
    const found = await call('data.stamps', [...paths]).catch((): Stamps => ({}));
    const { stamps = {} } = useDocuments.getState();
    const news = Object.keys(found).filter((path) => found[path] !== stamps[path]);
    if (news.length) useDocuments.setState({ stamps: { ...stamps, ...found } });
    if (news.some((path) => path in stamps && activeDataFiles().includes(path)))
      useJob.setState(({ dataChanges = 0 }) => ({ dataChanges: dataChanges + 1 }));
    return found;
  });

/** By a task's `texts`: its job's data files as they were when it began. */
const stampsOfTask = new WeakMap<object, { stamps?: Stamps }>();

/** Notes the active job's data files as a task is about to read them. */
export function noteDataFiles(texts: object | undefined): void {
  const files = activeDataFiles();
  if (!texts || !files.length) return;
  const noted: { stamps?: Stamps } = {};
  stampsOfTask.set(texts, noted);
  void takeStamps(files).then((stamps) => (noted.stamps = stamps));
}

/** For other `texts` of the same task. */
export function withDataFilesOf<Texts extends object>(earlier: object, texts: Texts): Texts {
  stampsOfTask.set(texts, stampsOfTask.get(earlier) ?? {});
  return texts;
}

/** A data file that is no longer as a task read it. */
export function changedDataFile(texts: object, now: Stamps = {}): string | undefined {
  const { stamps = {} } = stampsOfTask.get(texts) ?? {};
  return Object.keys(stamps).find((path) => stamps[path] !== now[path]);
}

export function followDataFiles(): void {
  function watch() {
    const previewed = usePreviewedFile.getState().path ?? [];
    const files = [...openJobs().map((job) => outlineOf(job).dataFiles), previewed].flat();
    if (!shallow(files, useWatchedData.getState().files)) useWatchedData.setState({ files });
  }
  useDocuments.subscribe(watch);
  usePreviewedFile.subscribe(({ path }, before) => {
    watch();
    if (path && path !== before.path) void takeStamps([path]);
  });
  bridge.on('changed', ({ paths }) => {
    const changed = paths.filter((path) => useWatchedData.getState().files.includes(path));
    if (changed.length) void takeStamps(changed);
  });
}
