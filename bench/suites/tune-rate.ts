import { median } from '../../shared/statistics/summary';
import type { Suite } from '../suite';
import { buildRival, cold, rivalArguments, showcase, tuneCold } from '../tuning/showcase';

/** The serial loop's pace is steady, so it gets only one in so many of the search's candidates. */
const EVERY = 8;

export const suite: Suite = async (context) => {
  const { onGpu, shape } = showcase(context);
  const { results, seconds } = await tuneCold(context, {
    strategy: 'random',
    trials: onGpu ? 200 : 24,
  });

  const shared = results.filter(({ outcome }, i) => outcome === 'ok' && i % EVERY === 1);
  const args = rivalArguments(
    context,
    shared.map(({ params }) => params),
  );
  const times = await cold(async () => (await buildRival(context, 'serial-tuner'))(shape, args));
  const serialSeconds = times.pop()!;

  const figure = (results.length / seconds) * 60;
  const ends = results.map(({ atMs }) => atMs / 1000);
  const started = results.length >> 2;
  const twins = results.filter(({ sameAs }) => sameAs).length;
  console.error(
    `${seconds.toFixed(1)} s in all. The trials ended from ${ends[0]} s to ${ends.at(-1)} s, and ${twins} of them were twins.`,
  );

  return [
    {
      name: 'Candidates a minute, cold caches',
      figure,
      unit: '/min',
      atLeast: onGpu ? 1000 : undefined,
    },
    {
      name: 'The same between the first quarter and the finalists',
      figure: ((ends.length - 1 - started) / (ends.at(-1)! - ends[started]!)) * 60,
      unit: '/min',
    },
    {
      name: 'Candidates a minute, against a serial loop',
      figure,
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
