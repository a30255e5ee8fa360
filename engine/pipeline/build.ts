import type { ListedDevice } from '../../shared/device/model';
import { refusedKernel } from '../../shared/kernel';
import { isError, ProblemError, asWarning, type Problem } from '../../shared/problem';
import type { BuildSummary, TaskContext } from '../../shared/task';
import { foldErrors } from '../lints/fold';
import { withAdvice } from '../logs/advice';
import { readBuildLog, translateLog } from '../logs/build-log';
import type { AssembledProgram } from '../source/assemble';
import { isEmbedded } from '../source/embedded';
import { findUse } from '../source/uses';
import { replacedCharacters } from '../source/replaced';
import { Output } from '../supervisor/output';
import type { CallOptions, Worker } from '../supervisor/worker';
import type * as Methods from '../worker/methods';
import { alternatives } from './devices';
import type { Task } from './task';

/** The job's own timeout is for running. A large program can take minutes to build. */
export const BUILD_TIMEOUT_SECONDS = 300;

export interface BuildContext extends TaskContext {
  /** For the build, in seconds. */
  readonly timeout?: number;
}

export type BuildOptions = Partial<Pick<CallOptions<never>, 'timeout' | 'keepOnAbort'>>;

const COMPILER_CRASH =
  "Many thousands of nested blocks or else-ifs can overflow a compiler's stack. Another device may build it.";

const withCompilerCrashHint = (found: Problem): Problem =>
  found.kind === 'crash' && /SIGSEGV|SIGBUS|stack/.test(found.message)
    ? { ...found, hints: [...(found.hints ?? []), COMPILER_CRASH] }
    : found;

/** Builds, and notes the log and the warnings in `task`. Throws the errors. */
export async function buildProgram(
  task: Task,
  worker: Worker,
  device: ListedDevice,
  { source, sources, map, spec }: AssembledProgram,
  { timeout = BUILD_TIMEOUT_SECONDS, keepOnAbort }: BuildOptions,
): Promise<BuildSummary> {
  const { signal } = task;
  task.problems.push(...sources.filter(isEmbedded).flatMap(({ warning }) => warning ?? []));
  task.problems.push(...map.files.flatMap(replacedCharacters));
  const output = new Output();
  const options = { signal, keepOnAbort, output, activity: 'building the program', timeout };
  const { failure, ...built } = await worker
    .typed<typeof Methods>()
    .call('build', { device, source }, options)
    .catch((error: unknown) => {
      // Oclgrind builds a program that lacks a function, and complains once asked for a kernel.
      const unlinked = readBuildLog(output.text('stderr'), map).filter(({ hints }) => hints);
      if (!(error instanceof ProblemError)) throw error;
      throw new ProblemError(
        unlinked.length ? unlinked : error.problems.map(withCompilerCrashHint),
      );
    });
  const build = (task.build = { ...built, log: translateLog(built.log, map) });
  const setting = { spec, files: map.files, device, devices: alternatives.get(device) ?? [] };
  const problems = withAdvice(readBuildLog(built.log, map), setting);
  if (!failure) {
    const refusals = (built.refused ?? []).map((name) => ({
      ...refusedKernel(name),
      ...findUse(map.files, name),
    }));
    task.problems.push(...[...problems, ...refusals].map(asWarning));
    return build;
  }
  if (!problems.some(isError)) {
    const hints = build.log ? [build.log.slice(0, 1000)] : failure.hints;
    const path = failure.name === 'CL_INVALID_BUILD_OPTIONS' ? ['options'] : undefined;
    problems.push({ ...failure, kind: 'build', hints, path });
  }
  throw new ProblemError(foldErrors(problems, map.files));
}
