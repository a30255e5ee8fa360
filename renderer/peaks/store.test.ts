import { expect, test } from 'vitest';
import { useWorkbench } from '../../testing/workbench';

const files = {
  'scale.cl': 'kernel void scale(global double *x) { x[get_global_id(0)] *= 2; }',
  'scale.clwb.json': JSON.stringify({
    version: 1,
    sources: ['scale.cl'],
    buffers: { x: { type: 'double', shape: [256] } },
    steps: [{ kernel: 'scale', global: [256], args: ['x'], bytes: '16 * 256', flops: 256 }],
  }),
};

const app = useWorkbench('oclgrind');
const peaks = () => app.view('peaks');
const fp32 = async () => (await peaks().part('row', /^fp32/)).all('cell')[0];

test('a measurement shows its progress, and stops', async () => {
  await app.open(files, 'scale.clwb.json');
  await peaks().shows('This device is not measured yet');
  await peaks().press('Measure');
  expect(peaks().all('progressbar')).toHaveLength(1);
  await expect.poll(app.status).toBe('Measuring peaks');
  await app.command('run.stop');
  expect(app.status()).toBe('Stopped');
  expect(peaks().text).toContain('This device is not measured yet');
});

test('peaks are measured and remembered, and the roofline places runs and benches', async () => {
  await peaks().press('Measure');
  await peaks().shows('Run or bench a job on this device');
  const measured = await fp32();
  expect(measured).toMatch(/^[\d.]+ \w?FLOP\/s$/);
  expect(peaks().all('note')[0]).toContain('say nothing of any hardware');

  await app.run();
  expect(peaks().all('img', 'Roofline, scale')).toHaveLength(1);
  expect(peaks().all('status', 'What bounds scale')[0]).toContain('at 0.0625 FLOP/B');
  expect(await peaks().value('Precision')).toBe('fp64');
  expect(peaks().text).toContain('from the last run');
  await app.view('bench').set('Up to', '0.1');
  await app.command('bench.start');
  expect(peaks().text).toContain('from the last bench');

  app.type(`${app.text()} `);
  await peaks().shows('(out of date)');

  await app.view('history').set('Name', 'first');
  await app.command('bench.start');
  await peaks().part('img', 'Roofline, scale, #2 first');
  await peaks().set('Kernel', '#2 first');
  expect(peaks().text).toContain('from the history');

  await app.restart();
  expect(await fp32()).toBe(measured);
  await peaks().part('img', 'Roofline, #3, #2 first');
});
