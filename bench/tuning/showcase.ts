import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Engine, tuneJob } from '../../engine';
import { evaluate, scopeOf } from '../../shared/expression/compile';
import { launchesOf } from '../../shared/job/launches';
import { resolveDefines, resolveParams } from '../../shared/job/params';
import { parseJob } from '../../shared/job/parse';
import type { Configuration, TuneRequest } from '../../shared/tune/model';
import { makeFolder } from '../../testing/folders';
import { rivalsOn } from '../rivals/rival';
import type { BenchContext } from '../suite';

/** The SGEMM example. The targets are for 4096³ on a GPU, which a processor would take hours over. */
export function showcase({ dist, device }: BenchContext) {
  const file = join(dist, '../examples/sgemm/sgemm.clwb.json');
  const onGpu = !device.types.includes('cpu');
  const size = onGpu ? 4096 : 256;
  const { job } = parseJob(readFileSync(file, 'utf8'), file);
  return { file, job, onGpu, size, set: { SIZE: String(size) } };
}

/** The example's source, then each configuration's options and sizes, as a rival takes them. */
export function rivalArguments(context: BenchContext, all: readonly Configuration[]): string[] {
  const { file, job, set } = showcase(context);
  const { global, local } = launchesOf(job.steps)[0]!.step;
  const candidates = all.flatMap((configuration) => {
    const params = resolveParams(job, { ...set, ...configuration });
    const defines = Object.entries(resolveDefines(job, params)).map(
      ([name, text]) => `-D${name}=${text}`,
    );
    const sizes = [...global, local![0]!].map((size) => String(evaluate(size, scopeOf(params))));
    return [defines.join(' '), ...sizes];
  });
  return [readFileSync(join(dirname(file), job.sources[0]!), 'utf8'), ...candidates];
}

/** Runs `work` with no saved results, and with nothing in the drivers' caches of builds. */
export async function cold<T>(work: () => Promise<T>): Promise<T> {
  const folder = makeFolder();
  const environment = process.env;
  const caches = {
    CUDA_CACHE_DISABLE: '1',
    POCL_CACHE_DIR: folder,
    MESA_SHADER_CACHE_DISABLE: '1',
  };
  process.env = { ...environment, ...caches, CLWB_DATA: folder };
  try {
    return await work();
  } finally {
    process.env = environment;
  }
}

/** Tunes the example from nothing. The time includes starting the workers, and the finalists. */
export const tuneCold = (context: BenchContext, options: Partial<TuneRequest>) =>
  cold(async () => {
    const { file, set } = showcase(context);
    const began = performance.now();
    const engine = new Engine(context.engine.options);
    const report = await tuneJob(engine, { file, set, deviceKey: context.device.key, ...options });
    engine.dispose();
    if (!report.best) throw new Error(report.problems.map(({ message }) => message).join('\n'));
    return { ...report, best: report.best, seconds: (performance.now() - began) / 1000 };
  });

/** Compiles and runs a program of bench/rivals on the example's matrices. Gives its numbers. */
export async function runRival(
  context: BenchContext,
  name: string,
  libraries: string[],
  args: string[] = [],
): Promise<number[]> {
  const folder = makeFolder();
  const program = join(folder, name);
  const source = join(context.dist, `../bench/rivals/${name}.c`);
  execFileSync('cc', ['-O2', source, '-o', program, ...libraries, '-lOpenCL', '-lm']);
  const { indices, run } = await rivalsOn(context, folder);
  const output = run(program, [...indices, String(showcase(context).size), ...args]);
  return output.trim().split('\n').slice(1).map(Number);
}
