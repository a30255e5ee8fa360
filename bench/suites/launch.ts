import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { benchJob, runJob } from '../../engine';
import { median } from '../../shared/statistics/summary';
import { makeFolder } from '../../testing/folders';
import { rivalsOn, type Rivals } from '../rivals/rival';
import type { BenchContext, Row, Suite } from '../suite';

const SOURCE = `__kernel void work(__global float *out, int passes) {
  float x = get_global_id(0);
  for (int i = 0; i < passes; i++) x = x * 0.999f + 1.0f;
  out[get_global_id(0)] = x;
}`;
const LAUNCHES = 20_000;
/** A rival gets the better of waiting once at the end, and waiting as it goes. */
const WINDOWS = [LAUNCHES, 1000];
/** Rounds differ by 20% on one machine, for C too. */
const ROUNDS = 9;
/** Debian's PyOpenCL is for the system's Python. */
const PYTHON = '/usr/bin/python3';

interface Launch {
  readonly global: number;
  readonly local: number;
  readonly passes: number;
}

function contestants(
  { engine, device, dist }: BenchContext,
  folder: string,
  { indices, run }: Rivals,
) {
  const rivals = join(dist, '../bench/rivals');
  const [binary, file] = [join(folder, 'launches'), join(folder, 'job.clwb.json')];
  execFileSync('cc', ['-O2', join(rivals, 'launches.c'), '-o', binary, '-lOpenCL']);
  writeFileSync(join(folder, 'work.cl'), SOURCE);

  const rival =
    (program: string, ...lead: string[]) =>
    ({ global, local, passes }: Launch, count: number, window: number) => {
      const numbers = [global, local, passes, count, window].map(String);
      const lines = run(program, [...lead, ...indices, SOURCE, ...numbers]).split('\n');
      return { eachNs: Number(lines[1]), kernelNs: Number(lines[2]) };
    };

  function request({ global, local, passes }: Launch, repeat: number) {
    const launch = { kernel: 'work', global: [global], local: [local], args: ['out', passes] };
    const buffers = { out: { type: 'float', shape: [global] } };
    const steps = [{ repeat, steps: [launch] }];
    writeFileSync(file, JSON.stringify({ version: 1, sources: ['work.cl'], buffers, steps }));
    return { file, deviceKey: device.key };
  }

  return {
    c: rival(binary),
    python: rival(PYTHON, join(rivals, 'launches.py')),
    /** From the upload to the download, with every timestamp sent on to the engine. */
    async eachNs(launch: Launch) {
      const { trace, driverMs, problems } = await runJob(engine, request(launch, LAUNCHES));
      if (trace.command.length < LAUNCHES) throw new Error(problems[0]?.message);
      return (driverMs * 1e6) / LAUNCHES;
    },
    async kernelNs(launch: Launch, maxSeconds: number) {
      const { measurement, problems } = await benchJob(engine, {
        ...request(launch, 1),
        maxSeconds,
      });
      if (!measurement) throw new Error(problems[0]?.message);
      return measurement.total.medianNs;
    },
  };
}
type Contestants = ReturnType<typeof contestants>;

async function overhead({ device }: BenchContext, all: Contestants): Promise<Row[]> {
  const launch = { global: 1, local: 1, passes: 0 };
  const onPocl = device.platform.startsWith('Portable');
  const rivals = [
    { name: 'C', run: all.c, atMost: /nvidia/i.test(device.vendor) ? 1.1 : undefined },
    ...(onPocl ? [{ name: 'PyOpenCL', run: all.python, atMost: 1 }] : []),
  ].map((rival) => ({ ...rival, samples: WINDOWS.map((): number[] => []) }));

  const ours: number[] = [];
  await all.eachNs(launch);
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await all.eachNs(launch));
    for (const { run, samples } of rivals)
      WINDOWS.forEach((window, i) => samples[i]!.push(run(launch, LAUNCHES, window).eachNs));
  }
  return rivals.map(({ name, samples, atMost }) => ({
    name: 'A profiled launch in a repeat',
    figure: median(ours) / 1000,
    unit: 'µs',
    baseline: { name, figure: Math.min(...samples.map(median)) / 1000 },
    atMost,
  }));
}

async function accuracy({ device }: BenchContext, all: Contestants): Promise<Row[]> {
  const onCpu = device.types.includes('cpu');
  const launch = { global: device.computeUnits * (onCpu ? 64 : 2048), local: 64, passes: 4096 };
  // Twice, since a launch's fixed cost makes the first estimate short.
  for (let step = 0; step < 2; step++)
    launch.passes = Math.round((launch.passes * 1e6) / (await all.kernelNs(launch, 0.2)));
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let round = 0; round < 3; round++) {
    ours.push(await all.kernelNs(launch, 1));
    theirs.push(all.c(launch, 300, 1).kernelNs);
  }
  const [figure, baseline] = [median(ours) / 1000, median(theirs) / 1000];
  return [
    {
      name: 'Median of a 1 ms kernel',
      figure,
      unit: 'µs',
      baseline: { name: 'C', figure: baseline },
    },
    {
      name: 'Its distance from C',
      figure: Math.abs(figure / baseline - 1) * 100,
      unit: '%',
      atMost: onCpu ? undefined : 2,
    },
  ];
}

export const suite: Suite = async (context) => {
  const folder = makeFolder();
  const all = contestants(context, folder, await rivalsOn(context, folder));
  return [...(await overhead(context, all)), ...(await accuracy(context, all))];
};
