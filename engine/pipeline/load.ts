import { basename, dirname, resolve } from 'node:path';
import { isRealGpu } from '../../shared/device/choice';
import type { ListedDevice } from '../../shared/device/model';
import { sourceName, splitSourceName } from '../../shared/embedded/names';
import { followsDevice, withGpu } from '../../shared/job/gpu';
import type { Guess } from '../../shared/job/guess';
import { resolveParams } from '../../shared/job/params';
import { parseJob } from '../../shared/job/parse';
import { isJobFile, JOB_VERSION, type Job } from '../../shared/job/schema';
import { withShapes, type Shapes } from '../../shared/job/shapes';
import { unitsOf, type AssembledJob } from '../source/assemble';
import { Documents } from '../source/documents';
import { escapeFixes } from '../source/embedded';
import { assembleJob } from '../source/programs';
import { replacedCharacters } from '../source/replaced';
import { readShapes } from './shapes';
import type { Task } from './task';

/** A job as read from the user's files, before any device is involved. */
export interface LoadedJob extends AssembledJob {
  /** Absolute. */
  readonly file: string;
  /** Of a bare source, it has no steps yet. */
  readonly job: Job;
  readonly bare: boolean;
  /** A simulator will run it too, so what is inferred for it must be small. */
  readonly simulated?: boolean;
  /** Of a bare source: why it has each of its defines. */
  readonly guesses?: readonly Guess[];
  readonly params: Readonly<Record<string, number>>;
  /** What its data files gave. `job` has them in place. */
  readonly shapes?: Shapes;
  /** Its params use `GPU`. */
  readonly followsDevice?: boolean;
}

/** Also teaches the task where each part of the job stands in its file. */
export function loadJob(task: Pick<Task, 'request'> & Partial<Task>, onGpu = false): LoadedJob {
  const { request } = task;
  const named = splitSourceName(request.file);
  const file = resolve(named.file);
  const documents = new Documents(request.texts);
  const bare = !isJobFile(file);
  const sources = [sourceName(basename(file), named.name)];
  let job: Job = { version: JOB_VERSION, sources, steps: [] };
  if (bare) {
    // There is no job file for a path to lead into.
    task.locate = (problem) => ({ ...problem, path: undefined });
  } else {
    const text = documents.read(file);
    task.problems?.push(...replacedCharacters({ path: file, text }));
    ({ job, locate: task.locate } = parseJob(text, file));
  }
  const shapes = readShapes(job, dirname(file));
  const follows = followsDevice(job);
  job = withShapes(withGpu(job, onGpu), shapes);
  const params = bare ? {} : resolveParams(job, request.set);
  const kernels = bare && request.kernel ? [request.kernel] : undefined;
  const setting = { folder: dirname(file), params, options: request.options, kernels };
  const program = assembleJob(job, setting, documents);
  const texts = unitsOf(program).flatMap((unit) => unit.sources);
  const { locate } = task;
  task.locate = (problem) => escapeFixes(locate!(problem), texts);
  return { file, job, bare, params, shapes, followsDevice: follows, ...program };
}

/** A job that `loadJob` gave, with the sizes that it has on these devices. They all get the same. */
export function sizedFor(
  { request }: Pick<Task, 'request'>,
  loaded: LoadedJob,
  devices: readonly (ListedDevice | undefined)[],
): LoadedJob {
  return loaded.followsDevice && devices.every(isRealGpu) ? loadJob({ request }, true) : loaded;
}
