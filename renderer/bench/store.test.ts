import { beforeAll, expect, test } from 'vitest';
import { matching, useWorkbench } from '../../testing/workbench';

const kernel = (passes: string) => `__kernel void spin(__global float *x, int passes) {
  for (int pass = 0; pass < ${passes}; pass++) x[0] = x[0] * 0.5f + 1;
}
`;
const QUICK = kernel('passes');
// So much more work that no load on the machine can hide it.
const SLOW = kernel('passes * 10000000');

const JOB = {
  version: 1,
  sources: ['spin.cl'],
  device: 'platform:portable',
  params: { PASSES: 1 },
  buffers: { x: { type: 'float', shape: [1] } },
  steps: [{ kernel: 'spin', global: [1], args: ['x', 'PASSES'], bytes: 8, flops: '2 * PASSES' }],
};

const app = useWorkbench('pocl');
beforeAll(() => app.open({ 'spin.cl': QUICK, 'spin.clwb.json': JOB }, 'spin.clwb.json'));

const bench = () => app.view('bench');
const history = () => app.view('history');
const entries = () =>
  [...history().element.querySelectorAll('[role=option]')].map((row) => row.textContent);
const marked = (selector) =>
  [...history().element.querySelectorAll(selector)].map((mark) => mark.textContent);
const measure = () => app.command('bench.start');

test('Bench gives the median, its interval, the rates and the distribution', async () => {
  expect(bench().text).toContain('Not measured yet');
  await bench().set('Up to', '0.2');
  await measure();
  expect(bench().all('region', 'Figures')[0]).toMatch(
    /s ?spin.*95% interval.*Noise.*B\/s.*FLOP\/s/,
  );
  expect(bench().all('img', /^Distribution/)).toHaveLength(1);
  expect(bench().all('status')[0]).toContain('samples, warm cache');
  expect(app.status()).toMatch(/^Median /);

  app.chooseInDialogs({ save: 'base.json' });
  await bench().press('Save baseline file');
  await expect.poll(() => JSON.parse(app.read('base.json')).kernels[0].name).toBe('spin');
});

test('a later version is called slower than the baseline, beside its diff', async () => {
  const pin = await bench().part('button', 'Pin as the baseline');
  pin.element.click();
  await expect.poll(() => pin.element.getAttribute('aria-pressed')).toBe('true');
  app.type(SLOW);
  await bench().shows('The job has changed since this measurement');
  await measure();
  await bench().press(/slower.*against the baseline/);
  await expect.poll(entries).toEqual(matching(/#2Bench.*slower/, /#1Bench/));
  expect(history().all('region', 'Verdict')[0]).toMatch(
    /^The outputs differ.*slower, other outputs spin.*in turns/,
  );
  await expect.poll(() => marked('ins mark')).toEqual([' * 10000000']);

  await history().set('Name', 'many passes');
  await expect.poll(() => entries()[0]).toContain('many passes');
  await history().set('Show', 'Assembly');
  await history().part('table', 'Changed figures');
  await history().set('Show', 'Trend');
  await history().part('img', 'Trend: #1, #2 many passes');
  await history().set('Show', 'Source');

  await app.run();
  await expect.poll(() => entries()[0]).toContain('#3Run');
  expect(history().all('region', 'Verdict')[0]).toMatch(/unclear.*one sample/);
});

test('two profiles are compared on request', async () => {
  await history().press(/^#1/, 'option');
  app.type(kernel('passes * 3'));
  await history().set('Compare with', 'present');
  await history().set('Show', 'Profile');
  await history().press('Profile both versions');
  await history().shows(/passes \* 3.*Executions/);
  await history().set('Show', 'Source');
});

test('a restore changes the editor only, and the text that it replaced can be had back', async () => {
  await app.command('history.show');
  app.type(`${SLOW}// never run\n`);
  await history().press(/^#1/, 'option');
  await expect.poll(() => marked('del').at(-1)).toBe('// never run');
  await history().press('Restore this version');
  await history().shows('The files are as they are now');
  expect(app.text()).toBe(QUICK);

  await history().press(/Before restore/, 'option');
  await history().press('Restore this version');
  await expect.poll(() => app.text()).toContain('never run');
  expect(app.read('spin.cl')).toBe(QUICK);
});

test('a sweep is plotted, and a value that fails is a problem', async () => {
  app.type(QUICK);
  await bench().set('Sweep', 'PASSES');
  await bench().set('Values to sweep', '4:1');
  expect(app.notices()).toEqual(matching('never gets from 4 to 1'));
  await bench().set('Values to sweep', '10, 0.5, 1000');
  await measure();
  expect(bench().all('row')).toEqual(matching(/^PASSESMedian/, /^10\d/, /^0.5–/, /^1000\d/));
  await bench().set('Plotted', 'Compute');
  expect(bench().all('img', 'Compute by PASSES. Linear axes')).toHaveLength(1);
  expect(app.problems()).toEqual(matching('With PASSES = 0.5'));
});

test('Stop ends a measurement, and leaves the last one on show', async () => {
  app.type(kernel('passes; pass--) for (volatile int go = 1; go'));
  await app.view('toolbar').press('Bench');
  await bench().shows('Value 1 of 3: Warming up');
  await expect.poll(app.status).toBe('Measuring');
  await app.command('run.stop');
  expect(bench().all('row')).toHaveLength(4);
});

test('the history and the settings outlive the app', async () => {
  await app.restart();
  expect(await bench().value('Up to')).toBe('0.2 s');
  await expect.poll(entries).toHaveLength(6);
  await history().choose('More', /^Delete All but the Baseline/);
  await app.answer('Delete');
  await expect.poll(entries).toEqual(matching(/#2Bench/, /#1Bench/));
});
