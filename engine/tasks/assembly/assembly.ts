import type { Assembly, AssemblyReport, Listing } from '../../../shared/assembly/model';
import type { JobRequest } from '../../../shared/task';
import { readResources } from '../../logs/ptxas';
import {
  BUILD_TIMEOUT_SECONDS,
  buildProgram,
  findDevice,
  type BuildContext,
} from '../../pipeline/build';
import type { Engine } from '../../pipeline/engine';
import { loadJob } from '../../pipeline/load';
import { Attempt } from '../../pipeline/task';
import { unpack } from './containers';
import { disassemble } from './disassemble';

/** NVIDIA logs registers and spills only when asked, and only for a build that it has not cached. */
const NVIDIA = {
  extension: 'cl_nv_compiler_options',
  option: '-cl-nv-verbose',
  environment: { CUDA_CACHE_DISABLE: '1' },
};

/** Builds a job's program, and reports what the driver made of it. Runs nothing. */
export async function assemblyOf(
  engine: Engine,
  request: JobRequest,
  { signal, timeout = BUILD_TIMEOUT_SECONDS }: BuildContext = {},
): Promise<AssemblyReport> {
  const attempt = new Attempt();
  let assembly: Assembly | undefined;
  const report = await attempt.report(async () => {
    const loaded = loadJob(request, attempt);
    engine.hosts.refuseIfFailed(request.deviceKey);
    const device = (attempt.device = await findDevice(engine, request, loaded, signal));
    const verbose = device.extensions.includes(NVIDIA.extension) ? [NVIDIA.option] : [];
    const source = { ...loaded.source, options: [...loaded.source.options, ...verbose] };
    // A lane of its own, since PoCL compiles every kernel to machine code when asked for a binary.
    const worker = engine.worker(device, 'assembly', NVIDIA.environment);
    const options = { signal, timeout, keepOnAbort: true };
    const { log } = await buildProgram(worker, device, { ...loaded, source }, attempt, options);
    const binary = await worker.call(
      'binary',
      { device, source },
      { ...options, activity: 'making the binary' },
    );
    const { extension, code } = unpack(binary);
    const listings: Listing[] = [];
    for (const part of code) listings.push(await disassemble(part, signal));
    assembly = { binary, extension, listings, resources: readResources(log) };
  });
  return { ...report, assembly };
}
