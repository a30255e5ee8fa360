import { dirname, join } from 'node:path';
import { PERFORM, HistoryFolder, prepareRestore, textsOf, programFiles } from '../../engine';
import { Documents } from '../../engine/source/documents';
import { TASKS, type TaskName } from '../../shared/ipc/tasks';
import type { JobRequest, TaskContext } from '../../shared/task';
import type { FileAccess } from '../access';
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

/** The calls about a job: its tasks, its history, and what the editor asks of its files. */
export function jobHandlers(services: Services) {
  const { engine, access } = services;
  const historyOf = (file: string) => new HistoryFolder(engine, access.check(file));
  return {
    ...taskHandlers(services),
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
