import type { ListedDevice } from '../../shared/device/model';
import { asWarning, ProblemError, type Problem } from '../../shared/problem';
import { explainErrors, type Reread } from '../lints/explain';
import { withWarnings } from '../lints/warn';
import { frontEndRequest } from './analyse';
import type { LoadedJob } from './load';
import type { Task } from './task';

export interface LintOptions {
  /** Also finds what is wrong with code that builds, and says so if Clang can't be had. */
  readonly warnings?: boolean;
  readonly background?: boolean;
}

/** What a driver `reported` of a build, with the causes that Clang shows in place of its errors. */
export async function lintProgram(
  task: Task,
  loaded: LoadedJob,
  device: ListedDevice,
  reported: readonly Problem[],
  { warnings, background }: LintOptions = {},
): Promise<readonly Problem[]> {
  const { frontEnd } = task.engine;
  const { source, map, job } = loaded;
  try {
    const request = await frontEndRequest(task, loaded, device, { background });
    const reread: Reread = (files) =>
      frontEnd.analyse({ ...request, program: { map, source: { ...source, ...files } } });
    const analysis = await frontEnd.analyse(request);
    const subject = { analysis, job, options: source.options, kernels: task.build?.kernels ?? [] };
    const explained = await explainErrors(subject, reported, reread);
    return warnings ? await withWarnings(subject, explained) : explained;
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return warnings ? [...reported, ...error.problems.map(asWarning)] : reported;
  }
}
