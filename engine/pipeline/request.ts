import { resolve, dirname } from 'node:path';
import type { ListedDevice } from '../../shared/device/model';
import { dataFilesOf } from '../../shared/job/data-files';
import { resolveParams } from '../../shared/job/params';
import type { Job } from '../../shared/job/schema';
import { findBuiltKernel, refusedKernel, type KernelInfo } from '../../shared/kernel';
import { fail, problem, ProblemError } from '../../shared/problem';
import { mapValues } from '../../shared/records';
import type { JobRequest } from '../../shared/task';
import { didYouMean } from '../../shared/text/suggest';
import { checkPresent } from '../data/missing';
import { withSet } from '../job/settable';
import type { ExecuteRequest } from '../protocol/requests';
import { kernelsLeftOut } from '../source/embedded';
import type { Worker } from '../supervisor/worker';
import { warnOfDefines } from './defines';
import { inferLaunch } from './infer';
import type { LoadedJob } from './load';
import type { Task } from './task';

function firstKernel(kernels: readonly KernelInfo[], task: Task, loaded: LoadedJob): KernelInfo {
  const [first] = kernels;
  const others = [...kernels.slice(1).map(({ name }) => name), ...kernelsLeftOut(loaded)];
  const [refused] = task.build!.refused ?? [];
  if (!first && refused) throw new ProblemError([refusedKernel(refused)]);
  if (!first) return fail('input', 'The source has no kernel: no function is marked __kernel.');
  if (others.length) {
    const names = others.join(', ');
    const message = `Only the first kernel, ${first.name}, is run. Use --kernel to choose among: ${names}.`;
    task.problems.push(problem('input', message, { severity: 'warning' }));
  }
  return first;
}

/** The one place where a job's names for data files become paths. */
export const locateDataFiles = ({ job, file }: LoadedJob): Record<string, string> =>
  Object.fromEntries([...dataFilesOf(job)].map(([name]) => [name, resolve(dirname(file), name)]));

/** Where the worker finds each data file, once its machine has them. */
async function sendDataFiles({ host }: Worker, loaded: LoadedJob, signal?: AbortSignal) {
  for (const [name, path] of dataFilesOf(loaded.job))
    checkPresent(dirname(loaded.file), name, path);
  const files = Object.entries(locateDataFiles(loaded)).map(async ([name, file]) => {
    const there = await host.sendFile(file, signal).catch((error: unknown) => {
      if (!(error instanceof ProblemError) || error.problems[0]?.kind !== 'input') throw error;
      const path = dataFilesOf(loaded.job).get(name);
      throw new ProblemError(error.problems.map((cause) => ({ ...cause, path })));
    });
    return [name, there] as const;
  });
  return Object.fromEntries(await Promise.all(files));
}

function checkKept({ buffers = {} }: Job, { keep = [] }: JobRequest): void {
  const names = Object.keys(buffers);
  const unknown = keep.find((name) => !names.includes(name));
  if (unknown === undefined) return;
  const help = didYouMean(unknown, names) || ` The job has: ${names.join(', ') || 'none'}.`;
  fail('input', `There is no buffer "${unknown}" to save.${help}`);
}

/** Completes a built job for its worker: its data files, or for a bare source all of it. */
export async function executeRequest(
  task: Task,
  loaded: LoadedJob,
  device: ListedDevice,
  worker: Worker,
): Promise<ExecuteRequest> {
  const { request, signal } = task;
  const { kernels } = task.build!;
  const { source, job, params } = loaded;
  const chosen =
    request.kernel === undefined ? undefined : findBuiltKernel(task.build!, request.kernel);
  if (!loaded.bare) {
    checkKept(job, request);
    const files = await sendDataFiles(worker, loaded, signal);
    const programs = loaded.programs && mapValues(loaded.programs, (program) => program.source);
    return { device, source, programs, job, params, files, kernel: chosen?.name };
  }

  const inferred = await inferLaunch(
    task,
    loaded,
    chosen ?? firstKernel(kernels, task, loaded),
    device,
  );
  checkKept(inferred.job, request);
  const settled = withSet(inferred, request);
  const resolved = resolveParams(settled.job);
  task.inferred = settled;
  task.problems.push(...inferred.problems, ...warnOfDefines(loaded));
  if (request.set) task.problems.push(...(await inferred.contradictions(settled.job, resolved)));
  return { device, source, job: settled.job, params: resolved };
}
