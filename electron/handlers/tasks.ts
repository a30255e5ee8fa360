import { PERFORM } from '../../engine';
import { TASKS, type TaskName } from '../../shared/ipc/tasks';
import type { JobRequest, TaskContext } from '../../shared/task';
import type { FileAccess } from '../access';
import type { Handlers } from '../router';
import type { Services } from './services';

export function checkJobAccess(
  access: FileAccess,
  { file, texts = {} }: Partial<JobRequest>,
): void {
  for (const path of [file ?? [], Object.keys(texts)].flat()) access.check(path);
}

/** A handler for each row of the table of tasks, for jobs that the user has opened. */
export function taskHandlers({ engine, access }: Services): Handlers<typeof TASKS> {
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
