import type { ListedDevice } from '../../shared/device/model';
import { qualified, refusedKernel } from '../../shared/kernel';
import { isError, ProblemError, asWarning, type Problem } from '../../shared/problem';
import type { BuildSummary, TaskContext } from '../../shared/task';
import { foldErrors } from '../lints/fold';
import { withAdvice } from '../logs/advice';
import { readBuildLog, translateLog } from '../logs/build-log';
import { unitsOf, type AssembledJob, type AssembledProgram } from '../source/assemble';
import { isEmbedded } from '../source/embedded';
import { moved, placedUnitsOf, under, unitWith } from '../source/programs';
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

/** Each unit of a program has its own files and options, and so its own advice. */
function advised(found: readonly Problem[], program: AssembledProgram, device: ListedDevice) {
  const units = placedUnitsOf(program);
  const devices = alternatives.get(device) ?? [];
  return units.flatMap(({ unit, base }) => {
    const own = found.filter(({ file }) => unitWith(units, file).unit === unit);
    const setting = { spec: unit.spec, files: unit.map.files, device, devices };
    return withAdvice(own, setting).map((problem) => moved(problem, under(base)));
  });
}

async function buildOne(
  task: Task,
  worker: Worker,
  device: ListedDevice,
  program: AssembledProgram,
  { timeout = BUILD_TIMEOUT_SECONDS, keepOnAbort, among }: BuildOptions & { among?: number },
): Promise<BuildSummary> {
  const { source, map } = program;
  const sources = unitsOf(program).flatMap((unit) => unit.sources);
  const { signal } = task;
  task.problems.push(...sources.filter(isEmbedded).flatMap(({ warning }) => warning ?? []));
  task.problems.push(...map.files.flatMap(replacedCharacters));
  const output = new Output();
  const options = { signal, keepOnAbort, output, activity: 'building the program', timeout };
  const { failure, ...built } = await worker
    .typed<typeof Methods>()
    .call('build', { device, source, among }, options)
    .catch((error: unknown) => {
      // Oclgrind builds a program that lacks a function, and complains once asked for a kernel.
      const unlinked = readBuildLog(output.text('stderr'), map).filter(({ hints }) => hints);
      if (!(error instanceof ProblemError)) throw error;
      throw new ProblemError(
        unlinked.length ? unlinked : error.problems.map(withCompilerCrashHint),
      );
    });
  const build = (task.build = { ...built, log: translateLog(built.log, map) });
  const problems = advised(readBuildLog(built.log, map), program, device);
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
    const path = failure.name === 'CL_INVALID_BUILD_OPTIONS' ? ['options'] : failure.path;
    problems.push({ ...failure, kind: 'build', hints, path });
  }
  throw new ProblemError(foldErrors(problems, map.files));
}

const joined = (a: BuildSummary, b: BuildSummary, name: string): BuildSummary => ({
  log: [a.log, b.log].filter(Boolean).join('\n'),
  ms: a.reused === b.reused ? a.ms + b.ms : (a.reused ? b : a).ms,
  reused: a.reused && b.reused,
  kernels: [...a.kernels, ...b.kernels.map((k) => ({ ...k, name: qualified(name, k.name) }))],
  refused: b.refused
    ? [...(a.refused ?? []), ...b.refused.map((k) => qualified(name, k))]
    : a.refused,
});

/** Builds each program, and notes the log and the warnings in `task`. Throws the errors. */
export async function buildProgram(
  task: Task,
  worker: Worker,
  device: ListedDevice,
  { programs = {}, ...main }: AssembledJob,
  given: BuildOptions,
): Promise<BuildSummary> {
  const options = { ...given, among: Object.keys(programs).length + 1 };
  let build = await buildOne(task, worker, device, main, options);
  for (const [name, program] of Object.entries(programs)) {
    const part = task.subtask();
    const place = (problem: Problem) => {
      const placed = moved(problem, under(['programs', name]));
      return placed.path || placed.line ? placed : { ...placed, path: ['programs', name] };
    };
    try {
      task.build = build = joined(
        build,
        await buildOne(part, worker, device, program, options),
        name,
      );
    } catch (error) {
      task.build = { ...(part.build ? joined(build, part.build, name) : build), kernels: [] };
      throw error instanceof ProblemError ? new ProblemError(error.problems.map(place)) : error;
    } finally {
      task.problems.push(...part.problems.map(place));
    }
  }
  return build;
}
