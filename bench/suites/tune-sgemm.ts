import { benchJob } from '../../engine';
import { median } from '../../shared/statistics/summary';
import { formatConfiguration } from '../../shared/tune/model';
import type { Row, Suite } from '../suite';
import { rivalArguments, runRival, showcase, tuneCold } from '../tuning/showcase';

/** The programs take turns, so that a card that warms up slows them alike. */
const TURNS = 3;
const CUDA = process.env.CUDA_PATH ?? '/usr/local/cuda';
const CUBLAS = [
  `-I${CUDA}/include`,
  `-L${CUDA}/lib64`,
  `-Wl,-rpath,${CUDA}/lib64`,
  '-lcublas',
  '-lcudart',
];

export const suite: Suite = async (context) => {
  const { file, set, size, onGpu } = showcase(context);
  const { best, results, seconds } = await tuneCold(context, onGpu ? {} : { trials: 12 });
  console.error(
    `${results.length} trials in ${seconds.toFixed(1)} s: ${formatConfiguration(best.params)}`,
  );

  // The search's own figure is the least of many, so the winner is measured and verified anew.
  const winner = Object.fromEntries(
    Object.entries(best.params).map(([name, value]) => [name, String(value)]),
  );
  const request = {
    file,
    deviceKey: context.device.key,
    set: { ...set, ...winner },
    maxSeconds: 1,
  };
  const { measurement } = await benchJob(context.engine, request);
  if (measurement?.result !== 'right') throw new Error("The winner's product is not right.");

  // Bench's clock is the device's, which can't time a library. So the host's times all three.
  const isNvidia = /nvidia/i.test(context.device.vendor);
  const times: Record<'ours' | 'clblast' | 'cublas', number[]> = {
    ours: [],
    clblast: [],
    cublas: [],
  };
  for (let turn = 0; turn < TURNS; turn++) {
    times.ours.push(
      ...(await runRival(context, 'winner', [], rivalArguments(context, [best.params]))),
    );
    times.clblast.push(...(await runRival(context, 'clblast', ['-lclblast'])));
    if (isNvidia) times.cublas.push(...(await runRival(context, 'cublas', CUBLAS)));
  }

  const teraflops = (time: number) => (2 * size ** 3) / time / 1e12;
  const against = (name: string, theirs: readonly number[]): Row => ({
    name: `Tuned SGEMM, ${size}³, host's clock`,
    figure: teraflops(median(times.ours)),
    unit: 'TFLOP/s',
    baseline: { name, figure: teraflops(median(theirs)) },
  });
  return [
    { ...against('untuned CLBlast', times.clblast), atLeast: onGpu ? 1.2 : undefined },
    ...(isNvidia ? [against('cuBLAS fp32', times.cublas)] : []),
    {
      name: "The same by Bench, device's clock",
      figure: teraflops(measurement.total.medianNs / 1e9),
      unit: 'TFLOP/s',
    },
  ];
};
