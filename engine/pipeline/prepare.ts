import type { ListedDevice } from '../../shared/device/model';
import { ProblemError } from '../../shared/problem';
import type { ExecuteRequest } from '../protocol/requests';
import { withSources } from '../source/programs';
import { stoppable } from '../supervisor/failures';
import type { Environment } from '../supervisor/host';
import { buildProgram, type BuildOptions } from './build';
import { definesOffered, withDefines } from './defines';
import { findDevice, type DeviceChoice } from './devices';
import { lintProgram } from './lint';
import { loadJob, sizedFor, type LoadedJob } from './load';
import { executeRequest } from './request';
import type { Task } from './task';

/** Where and how a task wants its job made ready. */
export interface PrepareOptions extends BuildOptions {
  /** Tasks with the same role share a worker, and so its built programs. */
  readonly role: string;
  readonly environment?: Environment;
  /** The role to take instead while that worker is busy. */
  readonly spareRole?: string;
  /** The user did not ask for it, so it does not try again to log in to a host that refused. */
  readonly background?: boolean;
  /** In place of the request's, for a task that has several. */
  readonly loaded?: LoadedJob;
  readonly device?: ListedDevice;
  /** More options for the driver's compiler. */
  readonly optionsFor?: (device: ListedDevice) => readonly string[];
  readonly onProgress?: (progress: { phase: 'starting' | 'building' }) => void;
}

/** The request's device, and a healthy worker for it. All that a task with no job needs. */
export async function openDevice(task: Task<DeviceChoice>, options: PrepareOptions) {
  const { engine, request, signal } = task;
  const { role, spareRole, environment, loaded } = options;
  if (options.background) engine.hosts.refuseIfFailed(options.device?.key ?? request.deviceKey);
  const device = (task.device =
    options.device ?? (await findDevice(engine, request, loaded, signal)));
  // The wait for a login or in a queue counts towards no time limit.
  if (device.host && !signal?.aborted) await stoppable(engine.host(device).attach(), signal);
  const usual = engine.worker(device, role, environment);
  const worker = spareRole && usual.busy ? engine.worker(device, spareRole, environment) : usual;
  worker.heal();
  return { device, worker };
}

/** The request's job, with the sizes that it has on its device. */
export async function loadForDevice(task: Task, options: PrepareOptions): Promise<LoadedJob> {
  const loaded = loadJob(task);
  if (!loaded.followsDevice) return loaded;
  return sizedFor(task, loaded, [(await openDevice(task, { ...options, loaded })).device]);
}

/** The driver's compiler refused the program: it neither crashed nor was stopped. */
const isRefusal = (task: Task, error: unknown): error is ProblemError =>
  error instanceof ProblemError && !!task.build && !task.build.kernels.length;

/** `prepareJob` as far as the build, for a task that runs nothing. */
export async function buildJob(task: Task, options: PrepareOptions) {
  options.onProgress?.({ phase: 'starting' });
  const given = options.loaded ?? (await loadForDevice(task, options));
  const { device, worker } = await openDevice(task, { ...options, loaded: given });
  const more = options.optionsFor?.(device) ?? [];
  const loaded = withSources(given, (source) => ({
    ...source,
    options: [...source.options, ...more],
  }));
  options.onProgress?.({ phase: 'building' });
  const build = await buildProgram(task, worker, device, loaded, options).catch(
    async (error: unknown) => {
      const explains = isRefusal(task, error) && !options.background && !loaded.source.lean;
      if (!explains) throw error;
      throw new ProblemError(await lintProgram(task, loaded, device, error.problems));
    },
  );
  const { shapes = {} } = loaded;
  if (Object.keys(shapes).length) task.build = { ...build, shapes };
  return { loaded, device, worker, build };
}

/** `buildJob`, which also notes the lints in `task`. If the compiler refuses, it notes why and gives nothing. */
export async function buildAndLint(task: Task, options: PrepareOptions) {
  const { problems } = task;
  const loaded = options.loaded ?? (await loadForDevice(task, options));
  const built = await buildJob(task, { ...options, loaded }).catch((error: unknown) => {
    if (!isRefusal(task, error)) throw error;
    problems.push(...error.problems);
    return undefined;
  });
  const lints = { warnings: true, background: true };
  problems.splice(0, Infinity, ...(await lintProgram(task, loaded, task.device!, problems, lints)));
  return built;
}

type BuiltJob = Awaited<ReturnType<typeof buildJob>>;

export interface PreparedJob extends BuiltJob {
  /** What the worker needs to execute it. */
  readonly job: ExecuteRequest;
}

/** An error may hide the next, so a compiler can take several builds to name every macro. */
const MOST_DEFINE_ROUNDS = 6;

/** `buildJob`, with guesses for the macros that a bare source lacks, if they make it build. */
async function buildWithGuesses(task: Task, options: PrepareOptions): Promise<BuiltJob> {
  let loaded = options.loaded ?? (await loadForDevice(task, options));
  const before = task.problems.length;
  let first: { error: unknown; build: Task['build'] } | undefined;
  for (let round = 1; ; round++) {
    try {
      return await buildJob(task, { ...options, loaded });
    } catch (error) {
      if (!loaded.bare || !isRefusal(task, error)) throw error;
      first ??= { error, build: task.build };
      const fixes = definesOffered(error);
      if (!fixes.length || round === MOST_DEFINE_ROUNDS) {
        task.build = first.build;
        throw first.error;
      }
      task.problems.length = before;
      loaded = withDefines(loaded, fixes, task.request);
    }
  }
}

/** The one way from a request to a job that is built, on a healthy worker that has its data. */
export async function prepareJob(task: Task, options: PrepareOptions): Promise<PreparedJob> {
  const built = await buildWithGuesses(task, options);
  return { ...built, job: await executeRequest(task, built.loaded, built.device, built.worker) };
}
