import { expect, test } from 'vitest';
import { debugJob } from '../..';
import { INTEGERS, INTEGERS_JOB, lineOf } from '../../../testing/debug-cases';
import { useEngine, writeJob } from '../../../testing/engine';

const { engine } = useEngine('pocl', 'rusticl', 'oclgrind');

const file = writeJob(...INTEGERS_JOB);

async function stopsOn(device: string) {
  const stops = [];
  for (const name of ['share', 'met', 'add', 'end']) {
    const breakpoints = [{ line: lineOf(INTEGERS, name) }];
    const report = await debugJob(engine, {
      file,
      device,
      item: [11],
      breakpoints,
      list: ['dst[id]', 'STEPS'],
    });
    expect(report.problems).toEqual([]);
    stops.push(...report.stops!);
  }
  // rusticl misreads a packed struct, with no probes too.
  return stops.map((stop) => ({ ...stop, variables: { ...stop.variables, tight: undefined } }));
}

test.each(['rusticl', 'Oclgrind'])(
  'an integer kernel has the same values on %s as on PoCL',
  async (platform) => {
    const expected = await stopsOn('platform:Portable');
    expect(expected).toHaveLength(5);
    expect(await stopsOn(`platform:${platform}`)).toEqual(expected);
  },
);
