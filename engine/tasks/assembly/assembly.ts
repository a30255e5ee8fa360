import type {
  Assembly,
  AssemblyReport,
  AssemblyRequest,
  Listing,
} from '../../../shared/assembly/model';
import { programOf } from '../../../shared/kernel';
import { problem } from '../../../shared/problem';
import { inCopyOf } from '../../clang/run';
import { readResources, RESOURCE_LOG } from '../../logs/ptxas';
import {
  BUILD_TIMEOUT_SECONDS,
  buildAndLint,
  Task,
  type BuildContext,
  type Engine,
} from '../../pipeline';
import { driverResources } from '../../resources/driver';
import { launchShapeOf } from '../../resources/launch';
import { filesOf } from '../../source/assemble';
import { programWith } from '../../source/programs';
import { machineCodeOf } from '../../targets/nvidia';
import { unpack } from './containers';
import { disassemble } from './disassemble';
import { lineOptionsFor, linkLines } from './lines';
import { targetAssemblyOf } from './target';
import type * as Methods from './worker/methods';

/** Builds a job's program, and reports what the driver made of it. Runs nothing. */
export async function assemblyOf(
  engine: Engine,
  request: AssemblyRequest,
  { signal, timeout = BUILD_TIMEOUT_SECONDS }: BuildContext = {},
): Promise<AssemblyReport> {
  if (request.target !== undefined) return targetAssemblyOf(engine, request, { signal, timeout });
  const task = new Task(engine, request, signal);
  let assembly: Assembly | undefined;
  let resources: AssemblyReport['resources'];
  const report = await task.report(async () => {
    const options = { signal, timeout, keepOnAbort: true };
    const built = await buildAndLint(task, {
      ...options,
      // A role of its own, since PoCL compiles every kernel to machine code when asked for a binary.
      role: 'assembly',
      background: true,
      environment: RESOURCE_LOG.environment,
      optionsFor: (device) => [
        ...RESOURCE_LOG.optionsFor(device),
        ...(request.lines ? lineOptionsFor(device) : []),
      ],
    });
    if (!built) return;
    const { device, worker, loaded, build } = built;
    resources = driverResources(build, device, (kernel) => launchShapeOf(loaded, kernel));
    const making = { ...options, activity: 'making the binary' };
    const { name: kernel = '' } =
      build.kernels.find(({ name }) => name === request.kernel) ?? build.kernels[0] ?? {};
    const others = build.kernels.some(({ name }) => programOf(name) !== programOf(kernel));
    if (others && kernel !== request.kernel) {
      const message = `The assembly is of the program that has ${kernel}. For another, name one of its kernels with --kernel.`;
      task.problems.push(problem('input', message, { severity: 'warning' }));
    }
    const { source, map } = programWith(loaded, kernel);
    const binary = await worker.typed<typeof Methods>().call('binary', { device, source }, making);
    const { extension, code } = unpack(binary);
    const listings: Listing[] = [];
    for (const part of code) listings.push(await disassemble(part, signal));
    const ptx = request.lines && extension === 'ptx' && listings[0]!.text;
    if (ptx) {
      const assemble = (cwd: string) =>
        machineCodeOf(ptx, source.options, { cwd, signal, timeout });
      listings.push(await inCopyOf(source, assemble));
    }
    assembly = {
      binary,
      extension,
      listings: listings.map((listing) => linkLines(listing, map)),
      resources: readResources(build.log),
      sources: filesOf(loaded),
    };
  });
  return { ...report, resources, assembly };
}
