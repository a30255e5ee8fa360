import type { AssemblyReport, AssemblyRequest, Listing } from '../../../shared/assembly/model';
import { programOf, qualified, type KernelInfo } from '../../../shared/kernel';
import { distinctProblems, isError, problem } from '../../../shared/problem';
import { findGpu } from '../../../shared/resources/gpus';
import { translateLog, readBuildLog } from '../../logs/build-log';
import { BUILD_TIMEOUT_SECONDS, loadJob, Task } from '../../pipeline';
import type { BuildContext, Engine, LoadedJob } from '../../pipeline';
import { describeResources } from '../../resources/describe';
import { launchShapeOf } from '../../resources/launch';
import { filesOf } from '../../source/assemble';
import { Stopped } from '../../supervisor/failures';
import { checkTargetName, compileFor } from '../../targets';
import type { Compiled, CompiledKernel } from '../../targets/compiler';
import { inspectJob } from '../inspect/inspect';
import { linkLines } from './lines';

interface CompiledProgram extends Compiled {
  /** Absent for the main program. */
  readonly name?: string;
}

async function compileEach(task: Task, loaded: LoadedJob, target: string, timeout: number) {
  const all: CompiledProgram[] = [];
  const programs = [[undefined, loaded] as const, ...Object.entries(loaded.programs ?? {})];
  for (const [name, program] of programs) {
    const compiled = await compileFor({ target, program, timeout, signal: task.signal });
    task.problems.push(...readBuildLog(compiled.log, program.map).filter(({ file }) => file));
    const listings = compiled.listings.map((listing): Listing => ({
      ...linkLines(listing, program.map),
      ...(listing.kernel && { kernel: qualified(name, listing.kernel) }),
      ...(loaded.programs && { program: name ?? '' }),
    }));
    const kernels = compiled.kernels.map((one) => ({ ...one, name: qualified(name, one.name) }));
    all.push({
      ...compiled,
      name,
      listings,
      kernels,
      log: translateLog(compiled.log, program.map),
    });
  }
  return all;
}

/** As the target's driver would describe it. The arguments are the same on any device. */
function infoOf(kernel: CompiledKernel, target: string, here: readonly KernelInfo[]): KernelInfo {
  const gpu = findGpu(target);
  return {
    name: kernel.name,
    args: here.find(({ name }) => name === kernel.name)?.args ?? [],
    workGroupSize: kernel.maxGroupSize ?? gpu?.maxGroupSize ?? 1024,
    preferredMultiple: kernel.lanes ?? gpu?.lanes ?? 32,
    requiredWorkGroupSize: kernel.requiredWorkGroupSize,
    localMemory: kernel.localBytes,
    privateMemory: kernel.privateBytes,
  };
}

/** Compiles a job for a GPU that need not be here. A device that is adds the arguments and lints. */
export async function targetAssemblyOf(
  engine: Engine,
  request: AssemblyRequest,
  { signal, timeout = BUILD_TIMEOUT_SECONDS }: BuildContext = {},
): Promise<AssemblyReport> {
  const task = new Task(engine, request, signal);
  let found: Pick<AssemblyReport, 'target' | 'resources' | 'assembly'> = {};
  const report = await task.report(async () => {
    const target = checkTargetName(request.target!);
    found = { target };
    const loaded = loadJob(task, true);
    const began = performance.now();
    const programs = await compileEach(task, loaded, target, timeout);
    const ms = performance.now() - began;

    const here = await inspectJob(engine, request, { signal, timeout });
    if (here.stopped) throw new Stopped();
    const lints = here.problems.filter((one) => one.rule && !isError(one));
    task.problems.splice(0, Infinity, ...distinctProblems([...task.problems, ...lints]));
    const why = here.problems.find(isError)?.message;
    if (why) {
      const message = `The kernels' arguments are left out, since no device here built them: ${why}`;
      task.problems.push(problem('device', message, { severity: 'warning' }));
    }

    const kernels = programs.flatMap(({ kernels, compiler, notes }) =>
      kernels.map((kernel) => {
        const info = infoOf(kernel, target, here.build?.kernels ?? []);
        const basis = { basis: 'estimate', compiler, gpu: target } as const;
        const figures = { ...kernel, ...basis, notes: [...notes, ...(kernel.notes ?? [])] };
        return { info, resources: describeResources(info, figures, launchShapeOf(loaded, info)) };
      }),
    );
    const log = programs.flatMap(({ log }) => log || []).join('\n');
    task.build = { log, ms, reused: false, kernels: kernels.map(({ info }) => info) };
    const { binary, extension } =
      programs.find(({ name }) => name === programOf(request.kernel ?? '')) ?? programs[0]!;
    const listings = programs.flatMap((program) => program.listings);
    found = {
      target,
      resources: Object.fromEntries(kernels.map(({ info, resources }) => [info.name, resources])),
      assembly: { binary, extension, listings, resources: {}, sources: filesOf(loaded) },
    };
  });
  return { ...report, ...found };
}
