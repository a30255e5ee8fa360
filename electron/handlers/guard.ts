import type { Engine } from '../../engine';
import type { JobRequest, Report } from '../../shared/task';
import type { Services } from './services';

/** Makes a handler of an engine task, for jobs that the user has opened. */
export function guardTask<Request extends JobRequest, Context, Result extends Report>(
  { engine, access }: Services,
  task: (engine: Engine, request: Request, context: Context) => Promise<Result>,
): (request: Request, context: Context) => Promise<Result> {
  return async (request, context) => {
    for (const path of [request.file, ...Object.keys(request.texts ?? {})]) access.check(path);
    const report = await task(engine, request, context);
    // A click on a problem opens its file, which may be a header from an include folder.
    const places = report.problems.flatMap((problem) => [problem, ...(problem.related ?? [])]);
    for (const { file } of places) if (file) access.grantSource(file);
    return report;
  };
}
