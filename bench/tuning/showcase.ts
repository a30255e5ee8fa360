import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Engine, tuneJob } from '../../engine';
import { evaluate, scopeOf } from '../../shared/expression/compile';
import { launchesOf } from '../../shared/job/launches';
import { withGpu } from '../../shared/job/gpu';
import { resolveDefines, resolveParams } from '../../shared/job/params';
import { parseJob } from '../../shared/job/parse';
import type { Configuration, TuneRequest } from '../../shared/tune/model';
import { makeFolder } from '../../testing/folders';
import { rivalsOn } from '../rivals/rival';
import type { BenchContext } from '../suite';

/** M, N and K. */
export type Shape = readonly [number, number, number];

/** The targets are for these, on a GPU. A processor would take hours over them. */
const SHAPES: Record<'gpu' | 'cpu', Shape[]> = {
  gpu: [
    [4096, 4096, 4096],
    [1024, 1024, 1024],
    [4000, 3000, 500],
  ],
  cpu: [
    [256, 256, 256],
    [200, 148, 52],
  ],
};

/** The SGEMM example, at the first of its `shapes` unless another is given. */
export function showcase({ dist, device }: BenchContext, given?: Shape) {
  const file = join(dist, '../examples/sgemm/sgemm.clwb.json');
  const onGpu = !device.types.includes('cpu');
  const shapes = SHAPES[onGpu ? 'gpu' : 'cpu'];
  const shape = given ?? shapes[0]!;
  const [M, N, K] = shape.map(String) as [string, string, string];
  const job = withGpu(parseJob(readFileSync(file, 'utf8'), file).job, onGpu);
  return { file, job, onGpu, shapes, shape, set: { M, N, K } };
}

/** The example's source, then each configuration's options and sizes, as a rival takes them. */
export function rivalArguments(
  context: BenchContext,
  all: readonly Configuration[],
  shape?: Shape,
): string[] {
  const { file, job, set } = showcase(context, shape);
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

/** Compiles a program of bench/rivals. The function runs it on the example's matrices, and gives its numbers. */
export async function buildRival(context: BenchContext, name: string, libraries: string[] = []) {
  const folder = makeFolder();
  const program = join(folder, name);
  const source = join(context.dist, `../bench/rivals/${name}.c`);
  execFileSync('cc', ['-O2', source, '-o', program, ...libraries, '-lOpenCL', '-lm']);
  const { indices, run } = await rivalsOn(context, folder);
  return (shape: Shape, args: string[] = []): number[] => {
    const output = run(program, [...indices, shape.join('x'), ...args]);
    return output.trim().split('\n').slice(1).map(Number);
  };
}
