import { join } from 'node:path';
import { benchJob } from '../../engine';
import { compareWithBaseline } from '../../shared/bench/comparison';
import type { BenchRequest, Measurement } from '../../shared/bench/model';
import { driftOf, type Verdict } from '../../shared/statistics/verdict';
import type { BenchContext, Row, Suite } from '../suite';

const COMPARISONS = 20;
const ATTEMPTS_AT_A_LOSS = 5;
/** Users compare across days and processes, so the worker is replaced now and then. */
const MEASUREMENTS_PER_WORKER = 4;

const SOURCE = `
__kernel void spin(__global const float *x, __global float *y, int passes) {
  float value = x[get_global_id(0)];
  for (int pass = 0; pass < passes; pass++) value = value * 0.999f + 0.5f;
  y[get_global_id(0)] = value;
}`;

const JOB = {
  version: 1,
  sources: ['spin.cl'],
  params: { N: 1, PASSES: 0 },
  buffers: {
    x: { type: 'float', shape: ['N'], init: { fill: 1 } },
    y: { type: 'float', shape: ['N'] },
  },
  steps: [{ kernel: 'spin', global: ['N'], args: ['x', 'y', 'PASSES'] }],
};

type Params = typeof JOB.params;

async function measure(context: BenchContext, params: Params, more?: Partial<BenchRequest>) {
  const file = join(context.dist, 'spin.clwb.json');
  const texts = {
    [file]: JSON.stringify({ ...JOB, params }),
    [join(context.dist, 'spin.cl')]: SOURCE,
  };
  const request = { file, texts, deviceKey: context.device.key, ...more };
  const { measurement, problems } = await benchJob(context.engine, request);
  if (!measurement) throw new Error(problems[0]?.message);
  return measurement;
}

const verdictOf = ({ device }: BenchContext, before: Measurement, after: Measurement): Verdict =>
  compareWithBaseline(before, after, driftOf(device)).total!.verdict;

async function againstItself(context: BenchContext, what: string, params: Params): Promise<Row[]> {
  const series: Measurement[] = [];
  while (series.length <= COMPARISONS) {
    series.push(await measure(context, params));
    if (series.length % MEASUREMENTS_PER_WORKER === 0)
      context.engine.worker(context.device, 'run').restart();
  }
  const verdicts = series.slice(1).map((after, i) => verdictOf(context, series[i]!, after));
  const count = (...wanted: Verdict[]) => verdicts.filter((v) => wanted.includes(v)).length;
  const medians = series.map(({ total }) => total.medianNs / 1000);
  const unit = `of ${COMPARISONS}`;
  return [
    {
      name: `${what} against itself: faster or slower`,
      figure: count('faster', 'slower'),
      unit,
      atMost: 1,
    },
    { name: `${what} against itself: same`, figure: count('same'), unit },
    {
      name: `${what}: highest median`,
      figure: Math.max(...medians),
      unit: 'µs',
      baseline: { name: 'lowest', figure: Math.min(...medians) },
    },
  ];
}

/** A judge that always said "unclear" would meet the target above. */
async function againstMoreWork(context: BenchContext, params: Params, more: number): Promise<Row> {
  const before = await measure(context, params);
  let figure = 0;
  for (let i = 0; i < ATTEMPTS_AT_A_LOSS; i++) {
    const after = await measure(context, { ...params, PASSES: Math.ceil(params.PASSES * more) });
    if (verdictOf(context, before, after) === 'slower') figure++;
  }
  const [unit, atLeast] = [`of ${ATTEMPTS_AT_A_LOSS}`, ATTEMPTS_AT_A_LOSS - 1];
  return { name: `${more} times the work: slower`, figure, unit, atLeast };
}

async function coldAgainstWarm(context: BenchContext, params: Params): Promise<Row> {
  const time = async (cache: BenchRequest['cache']) =>
    (await measure(context, params, { cache })).total.medianNs / 1000;
  const baseline = { name: 'warm', figure: await time('warm') };
  return { name: 'Short copy, cold cache', figure: await time('cold'), unit: 'µs', baseline };
}

export const suite: Suite = async (context) => {
  const cpu = context.device.types.includes('cpu');
  // Small enough for the last-level cache.
  const copy = { N: cpu ? 2 ** 16 : 2 ** 20, PASSES: 0 };
  const trial = { N: cpu ? 2 ** 10 : 2 ** 20, PASSES: cpu ? 1000 : 10_000 };
  const { medianNs } = (await measure(context, trial)).total;
  const millisecond = { ...trial, PASSES: Math.ceil((trial.PASSES * 1e6) / medianNs) };
  return [
    ...(await againstItself(context, '1 ms kernel', millisecond)),
    ...(await againstItself(context, 'Short copy', copy)),
    await againstMoreWork(context, millisecond, cpu ? 2 : 1.05),
    await coldAgainstWarm(context, copy),
  ];
};
