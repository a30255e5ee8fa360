import { basename, resolve } from 'node:path';
import { TARGETS, type ExportReport, type ExportRequest } from '../../../shared/export';
import { programsOf } from '../../../shared/job/programs';
import { fail } from '../../../shared/problem';
import { timeoutOf, type TaskContext } from '../../../shared/task';
import { listOf } from '../../../shared/text/quote';
import { prepareJob, locateDataFiles, Task, type Engine } from '../../pipeline';
import { filesOf } from '../../source/assemble';
import { compareFolder, protectInputs, writeFolder } from './folder';
import { generateProgram } from './generator/generate';
import { gatherSources } from './sources';
import type * as Methods from './worker/methods';

/** Writes a host program that does what the job does. The job is built and checked, but not run. */
export async function exportJob(
  engine: Engine,
  request: ExportRequest,
  { signal }: TaskContext = {},
): Promise<ExportReport> {
  const task = new Task(engine, request, signal);
  const folder = resolve(request.out);
  let outcome: Pick<ExportReport, 'files' | 'conflicts'> = { files: [], conflicts: [] };

  const { status, stopped, device, problems } = await task.report(async () => {
    const ready = await prepareJob(task, { role: 'run' });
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
    const { text, dataFiles } = generateProgram(plan, request.to);

    const named = [[TARGETS[request.to].main, text] as const, ...texts];
    const files = new Map<string, Uint8Array[]>(
      named.map(([name, contents]) => [name, [Buffer.from(contents)]]),
    );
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

    const { missing, different } = compareFolder(folder, files);
    const inputs = [
      loaded.file,
      ...Object.keys(filesOf(loaded)),
      ...programsOf(job).flatMap(({ keys }) =>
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
