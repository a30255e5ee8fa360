import { join } from 'node:path';
import { benchJob } from '../engine';
import type { JobRequest } from '../shared/task';
import type { BenchContext } from './suite';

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

export type SpinParams = typeof JOB.params;

/** A job whose time follows `PASSES`. Each `name` gives a program of its own. */
export function spinRequest(context: BenchContext, params: SpinParams, name = 'spin'): JobRequest {
  const file = join(context.dist, 'spin.clwb.json');
  const texts = {
    [file]: JSON.stringify({ ...JOB, params }),
    [join(context.dist, 'spin.cl')]: `// ${name}${SOURCE}`,
  };
  return { file, texts, deviceKey: context.device.key };
}

export async function measureSpin(
  context: BenchContext,
  params: SpinParams,
  more?: Partial<Parameters<typeof benchJob>[1]>,
) {
  const report = await benchJob(context.engine, { ...spinRequest(context, params), ...more });
  const { measurement, against, problems } = report;
  if (!measurement) throw new Error(problems[0]?.message);
  return { ...measurement, against };
}

/** The params with which a launch takes about a millisecond. */
export async function millisecondSpin(context: BenchContext): Promise<SpinParams> {
  const cpu = context.device.types.includes('cpu');
  const trial = { N: cpu ? 2 ** 10 : 2 ** 20, PASSES: cpu ? 1000 : 10_000 };
  const { medianNs } = (await measureSpin(context, trial)).total;
  return { ...trial, PASSES: Math.ceil((trial.PASSES * 1e6) / medianNs) };
}
