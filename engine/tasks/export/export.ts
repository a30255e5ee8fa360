import { basename, resolve } from 'node:path';
import {
  TARGETS,
  type ExportReport,
  type ExportRequest,
  type Target,
} from '../../../shared/export';
import { programsOf } from '../../../shared/job/programs';
import { fail } from '../../../shared/problem';
import { timeoutOf, type TaskContext } from '../../../shared/task';
import { listOf } from '../../../shared/text/quote';
import {
  loadForDevice,
  loadJob,
  locateDataFiles,
  prepareJob,
  Task,
  type Engine,
  type LoadedJob,
} from '../../pipeline';
import { filesOf } from '../../source/assemble';
import { compareFolder, protectInputs, writeFolder, type Files } from './folder';
import { generateProgram } from './generator/generate';
import { gatherSources } from './sources';
import { winnerFiles } from './winners/files';
import type * as Methods from './worker/methods';

const asFiles = (texts: Iterable<readonly [string, string | Uint8Array]>) =>
  new Map<string, Uint8Array[]>(Array.from(texts, ([name, text]) => [name, [Buffer.from(text)]]));

/** A host program that does what the job does. The job is built and checked, but not run. */
async function programFiles(task: Task, given: LoadedJob, to: Target): Promise<Files> {
  const { request, signal } = task;
  const ready = await prepareJob(task, { role: 'run', loaded: given });
  const { loaded, device, worker, build, job: prepared } = ready;
  const client = worker.typed<typeof Methods>();
  const options = { signal, activity: 'preparing the buffers', timeout: timeoutOf(request) };
  const { buffers, problems } = await client.call('layOutJob', prepared, options);
  task.problems.push(...problems);

  const { files: texts, programs } = gatherSources(loaded);
  const job = { ...prepared.job, params: { ...prepared.job.params, ...request.set } };
  const plan = {
    name: basename(loaded.file),
    job,
    device,
    kernels: build.kernels,
    buffers,
    kernel: prepared.kernel,
    programs,
  };
  const { text, dataFiles } = generateProgram(plan, to);

  const files = asFiles([[TARGETS[to].main, text], ...texts]);
  for (const data of dataFiles) {
    const pieces: Uint8Array[] = [];
    const spec = { ...data.spec, file: data.spec.file && prepared.files![data.spec.file] };
    await client.call(
      'convertData',
      { ...data, spec },
      { ...options, onProgress: (piece) => pieces.push(piece) },
    );
    files.set(data.file, pieces);
  }

  return files;
}

/** Writes a job as a host program, or the winners of its searches, to a folder. */
export async function exportJob(
  engine: Engine,
  request: ExportRequest,
  { signal }: TaskContext = {},
): Promise<ExportReport> {
  const task = new Task(engine, request, signal);
  const folder = resolve(request.out);
  let outcome: Pick<ExportReport, 'files' | 'conflicts'> = { files: [], conflicts: [] };

  const { status, stopped, device, problems } = await task.report(async () => {
    const { to } = request;
    const loaded = to === 'winners' ? loadJob(task) : await loadForDevice(task, { role: 'run' });
    const files =
      to === 'winners' ? asFiles(winnerFiles(task, loaded)) : await programFiles(task, loaded, to);
    const { missing, different } = compareFolder(folder, files);
    const inputs = [
      loaded.file,
      ...Object.keys(filesOf(loaded)),
      ...programsOf(loaded.job).flatMap(({ keys }) =>
        keys.binary ? resolve(loaded.spec.folder, keys.binary) : [],
      ),
      ...Object.values(locateDataFiles(loaded)),
    ];
    protectInputs(folder, different, inputs);
    if (different.length && !request.force) {
      outcome = { files: [], conflicts: different };
      const message = `${folder} already has ${listOf(different, 'and')}, with other contents. Nothing was written.`;
      fail('input', message, { hints: ['Choose another folder, or replace them with --force.'] });
    }
    writeFolder(folder, files, [...missing, ...different]);
    outcome = { files: [...files.keys()], conflicts: [] };
  });
  return { status, stopped, device, problems, folder, ...outcome };
}
