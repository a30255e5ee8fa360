import { dirname, join } from 'node:path';
import {
  PERFORM,
  followMove,
  HistoryFolder,
  prepareRestore,
  textsOf,
  programFiles,
  valueInRecord,
  viewRecord,
} from '../../engine';
import { Documents } from '../../engine/source/documents';
import { TASKS, type TaskName } from '../../shared/ipc/tasks';
import type { Rename } from '../../shared/job/move';
import { isJobFile, JOB_SUFFIX } from '../../shared/job/schema';
import { movedPath, withSuffix } from '../../shared/paths';
import type { JobRequest, TaskContext } from '../../shared/task';
import { isFolder, type FileAccess } from '../access';
import { listFilesBelow } from '../folders';
import type { Handlers } from '../router';
import type { Services } from './services';

function checkJobAccess(access: FileAccess, { file, texts = {} }: Partial<JobRequest>): void {
  for (const path of [file ?? [], Object.keys(texts)].flat()) access.check(path);
}

/** A handler for each row of the table of tasks, for jobs that the user has opened. */
function taskHandlers({ engine, access }: Services): Pick<Handlers, TaskName> {
  const handlerOf = (name: TaskName) => async (request: never, context: TaskContext<unknown>) => {
    checkJobAccess(access, request);
    for (const path of TASKS[name].paths?.(request) ?? []) access.check(path);
    const report = await PERFORM[name](engine, request, context);
    // A click on a problem opens its file, which may be a header from an include folder.
    const places = report.problems.flatMap((problem) => [problem, ...(problem.related ?? [])]);
    for (const { file } of places) if (file) access.grantSource(file);
    return report;
  };
  const names = Object.keys(TASKS) as TaskName[];
  return Object.fromEntries(names.map((name) => [name, handlerOf(name)])) as never;
}

function nearestStyle(folder: string, files = new Documents()): string | null {
  const paths = ['.clang-format', '_clang-format'].map((name) => join(folder, name));
  const path = paths.find((candidate) => files.has(candidate));
  if (path) return files.read(path);
  return dirname(folder) === folder ? null : nearestStyle(dirname(folder));
}

/** By their former paths: each file of a folder may be a job, or a bare source that stands for one. */
async function jobsMovedBy([from, to]: Rename): Promise<string[]> {
  if (!isFolder(to)) return [from];
  const { entries } = await listFilesBelow(to);
  const files = entries.map(({ path }) => movedPath(path, to, from));
  return files.flatMap((file) => (isJobFile(file) ? file : [file, withSuffix(file, JOB_SUFFIX)]));
}

/** The calls about a job: its tasks, its history, and what the editor asks of its files. */
export function jobHandlers(services: Services) {
  const { engine, access } = services;
  const historyOf = (file: string) => new HistoryFolder(engine, access.check(file));
  return {
    ...taskHandlers(services),
    async 'job.moved'({ renames, texts, keep }) {
      for (const path of [...renames.flat(), ...Object.keys(texts)]) access.check(path);
      const moved = (await Promise.all(renames.map(jobsMovedBy))).flat();
      const files = new Set([...Object.keys(texts), ...moved]);
      const jobs = [...files].map((file) => ({ file, text: texts[file] }));
      followMove(engine, { renames, jobs, keep });
    },
    async 'debug.view'(query, context) {
      const view = await viewRecord(engine, query, context);
      for (const { file } of view.frames) access.grantSource(file);
      return view;
    },
    'debug.value': (query, context) => valueInRecord(engine, query, context),
    'history.list': ({ file }) => historyOf(file).list(),
    'history.version': ({ file, id }) => historyOf(file).version(id),
    'history.present'({ file, texts, id }) {
      const paths = Object.keys(historyOf(file).version(id));
      for (const path of paths) access.grantSource(path);
      return textsOf(
        paths.filter((path) => access.allows(path)),
        texts,
      );
    },
    'history.pin': ({ file, id }) => historyOf(file).pin(id),
    'history.label': ({ file, id, ...label }) => historyOf(file).label(id, label),
    'history.remove': ({ file, ids }) => historyOf(file).remove(ids),
    'history.restore'({ id, ...request }) {
      checkJobAccess(access, request);
      const restoration = prepareRestore(engine, request, id);
      for (const path of Object.keys(restoration.files)) access.grantSource(path);
      return restoration;
    },
    'language.program'(request) {
      checkJobAccess(access, request);
      const program = programFiles(request);
      // The page can write an #include of any file, so it gets only those that it could open.
      for (const { path } of program.files) access.grantSource(path);
      return { ...program, files: program.files.filter(({ path }) => access.allows(path)) };
    },
    'language.style': ({ path }) => nearestStyle(dirname(access.check(path))),
  } satisfies Partial<Handlers>;
}
