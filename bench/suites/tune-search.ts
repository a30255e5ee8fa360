import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { paramSpace } from '../../engine/tasks/tune/space/param-space';
import { keyOf, Space, type Point } from '../../engine/tasks/tune/space/space';
import { median } from '../../shared/statistics/summary';
import { replay, type Replay } from '../../testing/replay';
import type { Row, Suite } from '../suite';
import { showcase } from '../tuning/showcase';

/** The first columns of `clwb tune --set SIZE=4096 --strategy exhaustive --csv`, on that device. */
const RECORDING = '../bench/tuning/sgemm-4096-nvidia-h200.csv';
const SEEDS = 20;
const SHARE = 0.1;
/** A search chooses before the results under way are in. The recording's machine ran 15 workers. */
const WORKERS = [1, 15];

export const suite: Suite = async (context) => {
  const space = new Space(paramSpace(showcase(context).job, { SIZE: '4096' }));
  const text = readFileSync(join(context.dist, RECORDING), 'utf8');
  const { data } = Papa.parse<Record<string, number>>(text, {
    header: true,
    dynamicTyping: true,
    skipEmptyLines: true,
  });
  const times = new Map(
    data.map((row) => [keyOf(space.find(row) ?? []), row.median_ns ?? Infinity]),
  );
  if (!space.points!.every((point) => times.has(keyOf(point)))) {
    throw new Error("The example's space has changed since the recording. Record it again.");
  }
  const timeOf = (point: Point) => times.get(keyOf(point))!;
  const best = Math.min(...space.points!.map(timeOf));
  const trials = Math.floor(space.summary.valid * SHARE);

  function medians(strategy: Replay['strategy'], workers: number) {
    const searches = Array.from({ length: SEEDS }, (_, seed) =>
      replay(space, timeOf, { strategy, seed, trials, workers }).map(
        (point) => timeOf(point) / best,
      ),
    );
    // A search that never gets there counts as one trial more than it had.
    const trialsTo = (ratio: number) =>
      median(searches.map((all) => all.findIndex((each) => each <= ratio) + 1 || trials + 1));
    const gap = 100 * (median(searches.map((all) => Math.min(...all))) - 1);
    return { gap, to5: trialsTo(1.05), to1: trialsTo(1.01) };
  }

  return WORKERS.flatMap((workers): Row[] => {
    const [guided, random] = [medians('guided', workers), medians('random', workers)];
    const lead = `Guided on the H200 recording, ${workers} at once:`;
    const against = (key: keyof typeof guided) => ({
      figure: guided[key],
      baseline: { name: 'random', figure: random[key] },
    });
    return [
      {
        name: `${lead} behind the best after ${trials} trials`,
        figure: guided.gap,
        unit: '%',
        atMost: 5,
      },
      { name: `${lead} the same, against random`, ...against('gap'), unit: '%', atMost: 0.99 },
      { name: `${lead} to within 5%`, ...against('to5'), unit: 'trials' },
      { name: `${lead} to within 1%`, ...against('to1'), unit: 'trials' },
    ];
  });
};
