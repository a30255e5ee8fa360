import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runJob, saveResult } from '../../engine';
import { median } from '../../shared/statistics/summary';
import { makeFolder } from '../../testing/folders';
import { timed, type BenchContext, type Row, type Suite } from '../suite';

const SAMPLES = 5;
const MIB = 2 ** 20;

/** Milliseconds to load, to save and to copy a file of so many floats. */
async function measure(context: BenchContext, folder: string, extension: string, length: number) {
  const { engine, device } = context;
  const path = (name: string) => join(folder, `${name}.${extension}`);

  async function run(init: object) {
    const file = join(folder, 'job.clwb.json');
    const buffers = { x: { type: 'float', shape: [length], init } };
    writeFileSync(file, JSON.stringify({ version: 1, sources: ['kernel.cl'], buffers, steps: [] }));
    const started = performance.now();
    let loaded = 0;
    const onProgress = ({ phase }: { phase: string }) => {
      if (phase === 'checking') loaded = performance.now() - started;
    };
    const report = await runJob(engine, { file, deviceKey: device.key }, { onProgress });
    if (!report.resultId) throw new Error(report.problems[0]?.message);
    // The transfer to the device is the driver's time, whatever the contents came from.
    return { buffer: 'x', resultId: report.resultId, ms: loaded - report.driverMs };
  }

  await saveResult(engine, { ...(await run({ random: [0, 1] })), path: path('in') });
  const samples = { load: [] as number[], save: [] as number[], copy: [] as number[] };
  for (let i = 0; i < SAMPLES; i++) {
    const result = await run({ file: path('in') });
    samples.load.push(result.ms);
    samples.save.push(await timed(() => saveResult(engine, { ...result, path: path('out') })));
    rmSync(path('out'));
    samples.copy.push(await timed(() => copyFileSync(path('in'), path('out'))));
    rmSync(path('out'));
  }
  rmSync(path('in'));
  return { load: median(samples.load), save: median(samples.save), copy: median(samples.copy) };
}

const row = (name: string, figure: number, against: string, base: number, atMost: number): Row => ({
  name,
  figure,
  unit: 'ms',
  baseline: { name: against, figure: base },
  atMost,
});

export const suite: Suite = async (context) => {
  const folder = makeFolder({ 'kernel.cl': '__kernel void idle(__global float *x) {}' });
  const small = await measure(context, folder, 'npy', (32 * MIB) / 4);
  const large = await measure(context, folder, 'npy', (320 * MIB) / 4);
  const short = await measure(context, folder, 'csv', 50_000);
  const long = await measure(context, folder, 'csv', 500_000);
  return [
    row('Load 320 MiB of .npy', large.load, 'file copy', large.copy, 2),
    row('Save 320 MiB of .npy', large.save, 'file copy', large.copy, 2),
    row('Load ten times the .npy', large.load, '32 MiB', small.load, 12),
    row('Save ten times the .npy', large.save, '32 MiB', small.save, 12),
    row('Load ten times the CSV', long.load, '50,000 rows', short.load, 12),
    row('Save ten times the CSV', long.save, '50,000 rows', short.save, 12),
  ];
};
