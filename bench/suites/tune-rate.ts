import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { evaluate, scopeOf } from '../../shared/expression/compile';
import { launchesOf } from '../../shared/job/launches';
import { resolveDefines, resolveParams } from '../../shared/job/params';
import { median } from '../../shared/statistics/summary';
import type { Suite } from '../suite';
import { cold, runRival, showcase, tuneCold } from '../tuning/showcase';

/** The serial loop's pace is steady, so it gets only one in so many of the search's candidates. */
const EVERY = 8;

export const suite: Suite = async (context) => {
  const { file, job, set, onGpu } = showcase(context);
  const { results, seconds } = await tuneCold(context, {
    strategy: 'random',
    trials: onGpu ? 200 : 24,
  });

  const { global, local } = launchesOf(job.steps)[0]!.step;
  const shared = results.filter(({ outcome }, i) => outcome === 'ok' && i % EVERY === 1);
  const candidates = shared.flatMap((trial) => {
    const params = resolveParams(job, { ...set, ...trial.params });
    const defines = Object.entries(resolveDefines(job, params)).map(
      ([name, text]) => `-D${name}=${text}`,
    );
    const sizes = [...global, local![0]!].map((size) => String(evaluate(size, scopeOf(params))));
    return [defines.join(' '), ...sizes];
  });
  const source = readFileSync(join(dirname(file), job.sources[0]!), 'utf8');
  const times = await cold(() => runRival(context, 'serial-tuner', [], [source, ...candidates]));
  const serialSeconds = times.pop()!;

  return [
    {
      name: 'Candidates a minute, cold caches',
      figure: (results.length / seconds) * 60,
      unit: '/min',
      baseline: { name: 'serial C', figure: (shared.length / serialSeconds) * 60 },
      atLeast: onGpu ? 3 : undefined,
    },
    {
      name: "Times while others build, over the serial loop's (median)",
      figure: median(shared.map(({ medianNs }, i) => medianNs! / times[i]!)),
      unit: '×',
    },
  ];
};
