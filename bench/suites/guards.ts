import { join, resolve } from 'node:path';
import { benchJob, runJob } from '../../engine';
import { median } from '../../shared/statistics/summary';
import { driftOf } from '../../shared/statistics/verdict';
import type { BenchContext, Row, Suite } from '../suite';

const SAMPLES = 15;
const BENCHES = 5;
const LENGTH = 2 ** 24;
const SOURCE = `__kernel void saxpy(__global const T *x, __global const T *y, __global T *out) {
  size_t i = get_global_id(0);
  out[i] = 2 * x[i] + y[i];
}`;

/** Three 64 MiB buffers, whose inputs are the cheapest to make. */
function requestFor({ device }: BenchContext, type: string) {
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
  return { file, texts, deviceKey: device.key };
}

/** The medians with guards and without, taken in turns. */
async function inTurns(turns: number, take: (guards: boolean) => Promise<number>) {
  await take(true);
  const [on, off]: [number[], number[]] = [[], []];
  for (let i = 0; i < turns; i++) {
    for (const guards of i % 2 ? [true, false] : [false, true])
      (guards ? on : off).push(await take(guards));
  }
  return { figure: median(on), baseline: { name: 'no guards', figure: median(off) } };
}

async function wholeRun(context: BenchContext, type: string): Promise<Row> {
  const request = requestFor(context, type);
  const times = await inTurns(SAMPLES, async (guards) => {
    const started = performance.now();
    const { problems } = await runJob(context.engine, { ...request, guards });
    if (problems.length) throw new Error(problems[0]!.message);
    return performance.now() - started;
  });
  return { name: `Guarded run, 64 MiB buffers of ${type}`, ...times, unit: 'ms', atMost: 1.1 };
}

async function benchMedian(context: BenchContext): Promise<Row> {
  const request = { ...requestFor(context, 'float'), maxSeconds: 0.5 };
  const times = await inTurns(BENCHES, async (guards) => {
    const { measurement, problems } = await benchJob(context.engine, { ...request, guards });
    if (!measurement) throw new Error(problems[0]?.message);
    return measurement.total.medianNs / 1000;
  });
  const atMost = 1 + driftOf(context.device).relative;
  return { name: "Bench's median after a guarded sample", ...times, unit: 'µs', atMost };
}

export const suite: Suite = async (context) => [
  await wholeRun(context, 'float'),
  await wholeRun(context, 'int'),
  await benchMedian(context),
];
