import { join, resolve } from 'node:path';
import { runJob } from '../../engine';
import { median } from '../../shared/statistics/summary';
import type { BenchContext, Row, Suite } from '../suite';

const SAMPLES = 15;
const LENGTH = 2 ** 24;
const SOURCE = `__kernel void saxpy(__global const T *x, __global const T *y, __global T *out) {
  size_t i = get_global_id(0);
  out[i] = 2 * x[i] + y[i];
}`;

/** A whole run of three 64 MiB buffers, whose inputs are the cheapest to make. */
async function measure({ engine, device }: BenchContext, type: string): Promise<Row> {
  const buffer = { type, shape: [LENGTH] };
  const input = { ...buffer, init: { fill: 1 } };
  const job = {
    version: 1,
    sources: ['saxpy.cl'],
    defines: { T: type },
    buffers: { x: input, y: input, out: buffer },
    steps: [{ kernel: 'saxpy', global: [LENGTH], args: ['x', 'y', 'out'] }],
  };
  const file = resolve('guards.clwb.json');
  const texts = { [file]: JSON.stringify(job), [join(file, '../saxpy.cl')]: SOURCE };

  async function run(guards: boolean): Promise<number> {
    const started = performance.now();
    const { problems } = await runJob(engine, { file, texts, guards, deviceKey: device.key });
    if (problems.length) throw new Error(problems[0]!.message);
    return performance.now() - started;
  }

  await run(true);
  const [on, off]: [number[], number[]] = [[], []];
  for (let i = 0; i < SAMPLES; i++) {
    for (const guards of i % 2 ? [true, false] : [false, true])
      (guards ? on : off).push(await run(guards));
  }
  return {
    name: `Guarded run, 64 MiB buffers of ${type}`,
    figure: median(on),
    unit: 'ms',
    baseline: { name: 'no guards', figure: median(off) },
    atMost: 1.1,
  };
}

export const suite: Suite = async (context) => [
  await measure(context, 'float'),
  await measure(context, 'int'),
];
