import { benchJob } from '../../engine';
import { median } from '../../shared/statistics/summary';
import { formatConfiguration } from '../../shared/tune/model';
import type { Suite } from '../suite';
import { runRival, showcase, tuneCold } from '../tuning/showcase';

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
  const theirs = median(await runRival(context, 'clblast', ['-lclblast']));

  const teraflops = (time: number) => (2 * size ** 3) / time / 1e12;
  return [
    {
      name: `Tuned SGEMM, ${size}³`,
      figure: teraflops(measurement.total.medianNs / 1e9),
      unit: 'TFLOP/s',
      baseline: { name: 'CLBlast', figure: teraflops(theirs) },
      atLeast: onGpu ? 1.2 : undefined,
    },
  ];
};
