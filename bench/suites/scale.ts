import { join, resolve } from 'node:path';
import { runJob } from '../../engine';
import { median } from '../../shared/statistics/summary';
import { timed, type BenchContext, type Row, type Suite } from '../suite';

const SAMPLES = 3;

const lines = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join('\n');

interface Load {
  readonly warnings?: number;
  readonly steps?: number;
}

/** A whole run. One with warnings is built anew. */
function run({ engine, device }: BenchContext, { warnings = 0, steps = 1 }: Load): Promise<number> {
  const source = `${lines(warnings, (i) => `#warning number ${i}`)}
__kernel void add(__global int *sum, int step) { sum[0] += step; }`;
  const job = {
    version: 1,
    sources: ['add.cl'],
    defines: warnings ? { FRESH: Date.now() } : {},
    buffers: { sum: { type: 'int', shape: [1], init: { fill: 0 } } },
    steps: Array.from({ length: steps }, (_, i) => ({
      kernel: 'add',
      global: [1],
      args: ['sum', i],
    })),
  };
  const file = resolve('scale.clwb.json');
  const texts = { [file]: JSON.stringify(job, null, 1), [join(file, '../add.cl')]: source };
  return timed(async () => {
    const { status, problems } = await runJob(engine, { file, texts, deviceKey: device.key });
    if (status !== 'ok') throw new Error(problems.at(-1)!.message);
    if (problems.length < warnings) throw new Error(`${device.name} drops warnings.`);
  });
}

async function tenfold(context: BenchContext, what: keyof Load, count: number): Promise<Row> {
  await run(context, {});
  const [small, large]: [number[], number[]] = [[], []];
  for (let i = 0; i < SAMPLES; i++) {
    small.push(await run(context, { [what]: count / 10 }));
    large.push(await run(context, { [what]: count }));
  }
  return {
    name: `A run with ${count} ${what}`,
    figure: median(large),
    unit: 'ms',
    baseline: { name: 'a tenth of them', figure: median(small) },
    atMost: 12,
  };
}

export const suite: Suite = async (context) => [
  await tenfold(context, 'warnings', 5000),
  await tenfold(context, 'steps', 20_000),
];
