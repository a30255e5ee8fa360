import { basename, resolve } from 'node:path';
import { TARGETS, type ExportReport, type ExportRequest } from '../../../shared/export';
import { fail } from '../../../shared/problem';
import { DEFAULT_TIMEOUT_SECONDS, type TaskContext } from '../../../shared/task';
import { listOf } from '../../../shared/text/quote';
import { findDevice } from '../../pipeline/build';
import type { Engine } from '../../pipeline/engine';
import { loadJob } from '../../pipeline/load';
import { locateDataFiles, prepareJob } from '../../pipeline/prepare';
import { Attempt } from '../../pipeline/task';
import { compareFolder, protectInputs, writeFolder } from './folder';
import { generateProgram } from './generator/generate';
import { gatherSources } from './sources';

/** Writes a host program that does what the job does. The job is built and checked, but not run. */
export async function exportJob(
  engine: Engine,
  request: ExportRequest,
  { signal }: TaskContext = {},
): Promise<ExportReport> {
  const attempt = new Attempt();
  const folder = resolve(request.out);
  let outcome: Pick<ExportReport, 'files' | 'conflicts'> = { files: [], conflicts: [] };

  const { status, stopped, device, problems } = await attempt.report(async () => {
    const loaded = loadJob(request, attempt);
    const device = (attempt.device = await findDevice(engine, request, loaded));
    const worker = engine.worker(device, 'run');
    const prepared = await prepareJob(worker, device, loaded, request, attempt, signal);
    const options = {
      signal,
      activity: 'preparing the buffers',
      timeout: request.timeout ?? DEFAULT_TIMEOUT_SECONDS,
    };
    const { buffers, problems } = await worker.call('layOutJob', prepared, options);
    attempt.problems.push(...problems);

    const { files: texts, ...sources } = gatherSources(loaded);
    const job = { ...prepared.job, params: { ...prepared.job.params, ...request.set } };
    const { kernels } = attempt.build!;
    const plan = {
      name: basename(loaded.file),
      job,
      device,
      kernels,
      buffers,
      kernel: prepared.kernel,
      ...sources,
    };
    const { text, dataFiles } = generateProgram(plan, request.to);

    const named = [[TARGETS[request.to].main, text] as const, ...texts];
    const files = new Map<string, Uint8Array[]>(
      named.map(([name, text]) => [name, [Buffer.from(text)]]),
    );
    for (const data of dataFiles) {
      const pieces: Uint8Array[] = [];
      const spec = { ...data.spec, file: data.spec.file && prepared.files![data.spec.file] };
      await worker.call(
        'convertData',
        { ...data, spec },
        { ...options, onProgress: (piece) => pieces.push(piece) },
      );
      files.set(data.file, pieces);
    }

    const { missing, different } = compareFolder(folder, files);
    const inputs = [
      loaded.file,
      ...loaded.map.files.map(({ path }) => path),
      ...Object.values(locateDataFiles(loaded)),
    ];
    protectInputs(folder, different, inputs);
    if (different.length && !request.force) {
      outcome = { files: [], conflicts: different };
      fail(
        'input',
        `${folder} already has ${listOf(different, 'and')}, with other contents. Nothing was written.`,
        {
          hints: ['Choose another folder, or replace them with --force.'],
        },
      );
    }
    writeFolder(folder, files, [...missing, ...different]);
    outcome = { files: [...files.keys()], conflicts: [] };
  });
  return { status, stopped, device, problems, folder, ...outcome };
}
