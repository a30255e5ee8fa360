import { median } from '../../shared/statistics/summary';
import type { Suite } from '../suite';
import { cold, rivalArguments, runRival, showcase, tuneCold } from '../tuning/showcase';

/** The serial loop's pace is steady, so it gets only one in so many of the search's candidates. */
const EVERY = 8;

export const suite: Suite = async (context) => {
  const { onGpu } = showcase(context);
  const { results, seconds } = await tuneCold(context, {
    strategy: 'random',
    trials: onGpu ? 200 : 24,
  });

  const shared = results.filter(({ outcome }, i) => outcome === 'ok' && i % EVERY === 1);
  const args = rivalArguments(
    context,
    shared.map(({ params }) => params),
  );
  const times = await cold(() => runRival(context, 'serial-tuner', [], args));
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
      name: "Least times while others build, over the serial loop's (median)",
      figure: median(shared.map(({ timesNs }, i) => Math.min(...timesNs!) / times[i]!)),
      unit: '×',
    },
  ];
};
