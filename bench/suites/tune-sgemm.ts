import { existsSync } from 'node:fs';
import { benchJob } from '../../engine';
import { mapValues } from '../../shared/records';
import { median } from '../../shared/statistics/summary';
import { formatConfiguration } from '../../shared/tune/model';
import type { BenchContext, Row, Suite } from '../suite';
import { buildRival, rivalArguments, showcase, tuneCold, type Shape } from '../tuning/showcase';

/** The programs take turns, so that a card that warms up slows them alike. */
const TURNS = 2;
const CUDA = process.env.CUDA_PATH ?? '/usr/local/cuda';
const CUBLAS = [
  `-I${CUDA}/include`,
  `-L${CUDA}/lib64`,
  `-Wl,-rpath,${CUDA}/lib64`,
  '-lcublas',
  '-lcudart',
];

type Rival = Awaited<ReturnType<typeof buildRival>>;

interface Library {
  readonly name: string;
  readonly run: Rival;
  readonly atLeast: number;
}

async function contest(
  context: BenchContext,
  shape: Shape,
  ours: Rival,
  libraries: readonly Library[],
) {
  const { file, set, onGpu } = showcase(context, shape);
  const { best, results, seconds } = await tuneCold(context, {
    set,
    trials: onGpu ? undefined : 8,
  });
  const label = shape.join(' × ');
  console.error(
    `${label}: ${results.length} trials in ${seconds.toFixed(1)} s, ${formatConfiguration(best.params)}`,
  );

  // The search's own figure is the least of several, so the winner is measured and verified anew.
  const winner = mapValues(best.params, String);
  const request = {
    file,
    deviceKey: context.device.key,
    set: { ...set, ...winner },
    maxSeconds: 1,
  };
  const { measurement } = await benchJob(context.engine, request);
  if (measurement?.result !== 'right') throw new Error("The winner's product is not right.");

  // Bench's clock is the device's, which can't time a library. So the host's times them all.
  const own: number[] = [];
  const theirs = libraries.map((): number[] => []);
  for (let turn = 0; turn < TURNS; turn++) {
    own.push(...ours(shape, rivalArguments(context, [best.params], shape)));
    libraries.forEach(({ run }, i) => theirs[i]!.push(...run(shape)));
  }

  const teraflops = (time: number) => (2 * shape[0] * shape[1] * shape[2]) / time / 1e12;
  const benchNs = measurement.total.medianNs;
  return [
    ...libraries.map(({ name, atLeast }, i) => ({
      name: `Tuned SGEMM, ${label}, host's clock`,
      figure: teraflops(median(own)),
      unit: 'TFLOP/s',
      baseline: { name, figure: teraflops(median(theirs[i]!)) },
      atLeast: onGpu ? atLeast : undefined,
    })),
    {
      name: "The same by Bench, device's clock",
      figure: teraflops(benchNs / 1e9),
      unit: 'TFLOP/s',
    },
    {
      name: "The distance of Tune's time from Bench's",
      figure: Math.abs(best.medianNs / benchNs - 1) * 100,
      unit: '%',
      atMost: onGpu ? 1 : undefined,
    },
  ];
}

/** CLBlast is measured where it is installed, or where there is no cuBLAS. */
async function librariesOf(context: BenchContext): Promise<Library[]> {
  const isNvidia = /nvidia/i.test(context.device.vendor);
  const libraries: Library[] = [];
  if (isNvidia)
    libraries.push({
      name: 'cuBLAS fp32',
      run: await buildRival(context, 'cublas', CUBLAS),
      atLeast: 0.95,
    });
  if (!isNvidia || existsSync('/usr/include/clblast_c.h'))
    libraries.push({
      name: 'untuned CLBlast',
      run: await buildRival(context, 'clblast', ['-lclblast']),
      atLeast: 1.2,
    });
  return libraries;
}

export const suite: Suite = async (context) => {
  const [ours, libraries] = [await buildRival(context, 'winner'), await librariesOf(context)];
  const rows: Row[] = [];
  for (const shape of showcase(context).shapes)
    rows.push(...(await contest(context, shape, ours, libraries)));
  return rows;
};
