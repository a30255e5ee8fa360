import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { checkJob } from '../../engine';
import type { CheckRequest } from '../../shared/check/model';
import { median } from '../../shared/statistics/summary';
import { totalsOf } from '../../shared/trace/columns';
import { timed, type BenchContext, type Row, type Suite } from '../suite';

const CUDA = process.env.CUDA_PATH ?? '/usr/local/cuda';

const PRODUCT = `kernel void product(global const float *a, global const float *b, global float *c, int n) {
  local float left[16][16], right[16][16];
  int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int tile = 0; tile < n; tile += 16) {
    left[y][x] = a[row * n + tile + x];
    right[y][x] = b[(tile + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; k++) sum += left[y][k] * right[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}`;

/** The last work-item also writes the first element. */
const ONE_RACE = `kernel void scale(global float *x, global float *y) {
  size_t i = get_global_id(0);
  y[i] += x[i] *= 2;
  if (i == get_global_size(0) - 1) y[0] = -1;
}`;

const floats = (length: number) => ({ type: 'float', shape: [length], init: { fill: 1 } });

function written(source: string, job: object): CheckRequest {
  const file = resolve('check.clwb.json');
  const whole = JSON.stringify({ version: 1, sources: ['check.cl'], ...job });
  return { file, texts: { [file]: whole, [resolve('check.cl')]: source } };
}

async function checked({ engine, device }: BenchContext, request: CheckRequest, findings = 0) {
  const report = await checkJob(engine, { ...request, deviceKey: device.key });
  if (report.problems.length !== findings || (!request.only && report.leftOut.length))
    throw new Error(JSON.stringify([report.problems, report.leftOut]));
  return report;
}

/** Whole checks, with every build. A new macro keeps the first from any cache. */
async function againstOclgrind(context: BenchContext, example: string, set = {}): Promise<Row[]> {
  const file = join(context.dist, '../examples', example, `${example}.clwb.json`);
  const request = { file, set, options: `-DRUN_${randomUUID().slice(0, 8)}` };
  const seconds = async (native: boolean) =>
    (await timed(() => checked(context, { ...request, native }))) / 1000;
  const [first, again, simulated] = [
    await seconds(true),
    await seconds(true),
    await seconds(false),
  ];
  const row = (name: string, figure: number): Row => ({
    name: `Check of ${[example, ...Object.entries(set).map((pair) => pair.join(' = '))].join(', ')}: ${name}`,
    figure,
    unit: 's',
    baseline: { name: 'Oclgrind', figure: simulated },
    atMost: 1 / 20,
  });
  return [row('with its builds', first), row('again', again)];
}

async function againstSanitizer(context: BenchContext): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), 'clwb-sanitizer-'));
  const program = join(folder, 'product');
  const source = join(context.dist, '../bench/rivals/tiled-product.cu');
  execFileSync(`${CUDA}/bin/nvcc`, ['-O3', '-lineinfo', '-arch=native', source, '-o', program]);
  const request = written(PRODUCT, {
    buffers: { a: floats(1024 ** 2), b: floats(1024 ** 2), c: floats(1024 ** 2) },
    steps: [
      { kernel: 'product', global: [1024, 1024], local: [16, 16], args: ['a', 'b', 'c', 1024] },
    ],
  });

  async function row(only: CheckRequest['only'], tool: string, atMost: number): Promise<Row> {
    const times: number[] = [];
    for (let turn = 0; turn < 3; turn++) {
      const { trace } = await checked(context, { ...request, native: true, only });
      times.push(totalsOf(trace!).find(({ label }) => label === 'product')!.ns / 1e6);
    }
    const said = execFileSync(`${CUDA}/bin/compute-sanitizer`, ['--tool', tool, program]);
    const baseline = { name: tool, figure: Number(/kernel ms (\S+)/.exec(`${said}`)![1]) };
    const name = `The tiled 1024³ product's launch, ${only?.join() ?? 'every check'}`;
    return { name, figure: median(times), unit: 'ms', baseline, atMost };
  }
  try {
    return [await row(['bounds'], 'memcheck', 1), await row(undefined, 'racecheck', 0.1)];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function oneGibibyte(context: BenchContext): Promise<Row> {
  const length = 2 ** 27;
  const request = written(ONE_RACE, {
    buffers: { x: floats(length), y: floats(length) },
    steps: [{ kernel: 'scale', global: [length], local: [256], args: ['x', 'y'] }],
  });
  const ms = await timed(() => checked(context, { ...request, native: true }, 1));
  return { name: 'Finding one race in 1 GiB of buffers', figure: ms / 1000, unit: 's' };
}

export const suite: Suite = async (context) => {
  const { types, vendor } = context.device;
  if (!types.includes('cpu')) {
    const rivals = /nvidia/i.test(vendor) ? await againstSanitizer(context) : [];
    return [...rivals, await oneGibibyte(context)];
  }
  return [
    ...(await againstOclgrind(context, 'sgemm')),
    ...(await againstOclgrind(context, 'reduction', { N: '4000000', GROUPS: '4096' })),
  ];
};
