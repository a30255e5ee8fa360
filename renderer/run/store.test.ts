import { expect, test } from 'vitest';
import { ENDLESS, filesOf, GOOD, kernel } from '../../testing/jobs';
import { floating, useWorkbench } from '../../testing/workbench';
import { frontOf } from '../workbench/layout';
import { useRun } from './store';

const app = useWorkbench('pocl');

const STAMP = `__kernel void stamp(__global int *dst, int pitch) {
  dst[get_global_id(0) * pitch] = 7;
}
__kernel void root(__global float *x) { x[get_global_id(0)] = sqrt(2.0f - get_global_id(0)); }
`;
const dst = { type: 'int', shape: [1000] };
const oneProblem = (text: string | RegExp) =>
  expect(app.problems()).toEqual([expect.stringMatching(text)]);

async function expectNextRunToWork() {
  app.type(GOOD);
  await app.run();
  expect(app.status()).toContain('Kernel');
  await app.view('results').shows('4201');
}

test('printf and compiler warnings reach Output, which stays in front once chosen', async () => {
  const source = `#warning careful\n${kernel('if (i == 3) printf("<b>item %d\\n", i);')}`;
  await app.open(filesOf(source), 'k.cl');
  await app.run();
  expect(frontOf('right').id).toBe('results');
  expect(app.view('output').all('region', 'Kernel printf')[0]).toContain('<b>item 3');
  expect(app.view('output').all('region', 'Build log')[0]).toContain('careful');
  await app.command('output.show');
  await app.run();
  expect(frontOf('right').id).toBe('output');
});

test('a crash keeps the text, and the next run works', async () => {
  await app.open(filesOf(GOOD), 'k.cl');
  app.type(kernel('out[(1L << 44) + i] = 1;'));
  await app.run();
  oneProblem(/crash /);
  expect(app.text()).toContain('1L << 44');
  await expectNextRunToWork();
});

test('an endless kernel yields to Stop, and to the timeout', async () => {
  await app.open(filesOf(ENDLESS), 'k.cl');
  await app.view('toolbar').press('Run');
  await expect.poll(app.status).toBe('Running');
  await app.view('toolbar').press('Stop');
  await expect.poll(app.status).toBe('Stopped');

  await app.view('status').set('Timeout', '0.2');
  await app.run();
  oneProblem(/timeout /);
  await app.view('status').set('Timeout', '60');
  await expectNextRunToWork();
});

test('an OpenCL error gives its name, its meaning and the call', async () => {
  await app.open(filesOf(GOOD, { options: '-bogus' }), 'k.cl');
  await app.run();
  oneProblem(/CL_INVALID_BUILD_OPTIONS \(-43\)/);
  oneProblem(/option.*from clBuildProgram/s);
});

test('a crash names its step and leaves the timeline, and a NaN leads to its element', async () => {
  const steps = [
    { kernel: 'root', global: [8], args: ['x'] },
    { kernel: 'stamp', global: [1000], args: { dst: 'dst', pitch: 2 ** 20 } },
  ];
  await app.open(
    filesOf(STAMP, { buffers: { dst, x: { type: 'float', shape: [8] } }, steps }),
    'k.cl',
  );
  await app.run();
  oneProblem(/while running kernel stamp \(steps\[1\]\)/);
  await app.view('timeline').shows('root');

  await app.view('launch').press(/Launch stamp/);
  await app.view('launch').set('Value of pitch', '1');
  await app.run();
  expect(app.status()).toContain('Kernel');
  oneProblem(/x holds 5 NaN values after the run, the first at x\[3\]/);
  await app.view('problems').press('Show in Results');
  await expect
    .poll(() => app.view('results').selectedRow)
    .toEqual(['3', expect.stringContaining('nan')]);
});

test('a fix is withdrawn once the job that it was found for has changed', async () => {
  const steps = [{ kernel: 'stamp', global: [500], args: ['dst', 1] }];
  await app.open(filesOf(STAMP, { buffers: { dst }, steps }), 'k.clwb.json');
  await app.show('k.clwb.json');
  const fixes = () => app.view('problems').all('button', /Zeros are intended/);
  const edit = () => app.type(`${app.text()} `);
  await app.run();
  expect(fixes()).toHaveLength(1);
  edit();
  await expect.poll(fixes).toEqual([]);
  oneProblem('dst was only partly written');

  const stop = useRun.subscribe(({ underWay }) => underWay && (stop(), edit()));
  await app.run();
  oneProblem('dst was only partly written');
  expect(fixes()).toEqual([]);
});

test("a run's views say when its source, its job or a header opened later has changed", async () => {
  await app.open({ ...filesOf(`#include "a.h"\n${GOOD}`), 'a.h': '// a' }, 'k.cl');
  await app.run();
  const marked = () => [
    ...['results', 'timeline'].map((id) => app.view(id).text.includes('changed since this run')),
    app.status().includes('out of date'),
  ];
  await app.command('file.open', { open: ['a.h'] });
  for (const name of ['k.cl', 'k.clwb.json', 'a.h']) {
    await app.show(name);
    await expect.poll(marked).toEqual([false, false, false]);
    const text = app.text();
    app.type(`${text} `);
    await expect.poll(marked).toEqual([true, true, true]);
    app.type(text);
  }
});

test("Run names a job that does not bear its kernel's name", async () => {
  const job = '{ "version": 1, "sources": ["k.cl"], "steps": [] }';
  await app.open({ 'k.cl': '', 'big.clwb.json': job }, 'big.clwb.json');
  expect(app.view('toolbar').all('button', /^Job to run/)).toEqual(['big']);
});

test('with a header in front, Run names a job that uses it, and lets one choose', async () => {
  const source = `#include "h.h"\n${GOOD}`;
  const files = { 'a.cl': source, 'b.cl': source, 'c.cl': GOOD, 'h.h': '' };
  await app.open(files, 'c.cl', 'a.cl', 'b.cl', 'h.h');
  const named = () => app.view('toolbar').all('button', /^Job to run/);
  expect(named()).toEqual([]);
  await app.show('h.h');
  expect(named()).toEqual(['a']);
  await app.view('toolbar').press(/^Job to run/);
  const menu = await floating.part('menu');
  expect(menu.all('menuitemradio')).toEqual(['auses h.h', 'buses h.h', 'c']);
  await menu.press('b', 'menuitemradio');
  await app.show('a.cl');
  await app.show('h.h');
  expect(named()).toEqual(['b']);
  await app.run();
  expect([named(), app.status()]).toEqual([['b'], expect.stringContaining('Kernel')]);
  expect(useRun.getState().jobPath).toBe(app.path('b.clwb.json'));
});

test('a launch is refused and fixed, a guard catches what follows, and guards go off', async () => {
  const steps = [{ kernel: 'stamp', global: [1000], local: [64], args: ['dst', 1] }];
  await app.open(filesOf(STAMP, { buffers: { dst }, steps }), 'k.cl');
  await app.run();
  oneProblem(/Local size 64 does not divide global size 1000.*-54/s);
  await app.view('problems').press('Round the global size up to 1024');
  await app.run();
  oneProblem('stamp wrote 24 elements past the end of dst');
  expect(app.view('problems').all('button')).toContain('Find the line');

  await app.view('launch').set('Global size x', '500');
  await app.view('launch').set('Local size x', '50');
  await app.run();
  oneProblem('dst was only partly written');

  await app.view('status').press('Guard bands');
  await app.run();
  expect(app.problems()).toEqual([]);
  await app.restart();
  const guards = await app.view('status').part('button', 'Guard bands');
  expect(guards.element.getAttribute('aria-pressed')).toBe('false');
});
