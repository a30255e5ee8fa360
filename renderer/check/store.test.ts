import { expect, test } from 'vitest';
import { filesOf, GOOD } from '../../testing/jobs';
import { useWorkbench } from '../../testing/workbench';
import { useDocuments } from '../documents/store';
import { useProblems } from '../problems/store';

const STAMP = `kernel void stamp(global int *dst, long pitch) {
  size_t i = get_global_id(0);
  dst[i * pitch] = 7;
}`;
const SPIN = `kernel void spin(volatile global int *dst) {
  while (get_group_id(0) == 1 && !dst[0]);
}`;

const app = useWorkbench('pocl');

const jobOf = (kernel, global, args) => ({
  buffers: { dst: { type: 'int', shape: [1000] } },
  steps: [{ kernel, global: [global], local: [8], args }],
});
const stamp = jobOf('stamp', 1024, ['dst', 2 ** 32]);
const check = () => app.view('check');
const verdict = () => check().all('status', "Check's verdict")[0];
const rowWith = (text) => app.problems().find((row) => row.includes(text));

async function findTheLine() {
  await app.run();
  await app.view('problems').press('Find the line');
  await app.idle();
}

test('after a crash one click finds the line, and the mended kernel is clean', async () => {
  await app.open(filesOf(STAMP, stamp), 'k.cl');
  await app.show('k.clwb.json');
  await findTheLine();
  const finding = 'past the end: dst has 1,000 elements';
  expect(rowWith(finding)).toContain('k.cl:3:');
  expect(useDocuments.getState()).toMatchObject({
    active: app.path('k.cl'),
    revealed: { line: 3 },
  });

  app.type(STAMP.replace('dst[i * pitch]', 'if (i < 1000) dst[i]'));
  await check().shows('The job has changed');
  expect(rowWith(finding)).toBeDefined();
  await app.run();
  expect(useProblems.getState().problems).toEqual([]);

  await app.command('check.start');
  expect(verdict()).toContain('No out-of-bounds access');
  expect(verdict()).toContain('with probes');
  expect(app.status()).toBe('No finding');
  await check().press('Ask the simulator');
  await app.idle();
  const traffic = await check().part('table', 'Memory traffic of stamp');
  expect(traffic.all('row', /^global/)[0]).toContain('1,000');

  await Promise.all([app.command('file.rename'), app.answer('new.cl')]);
  expect(verdict()).toContain('No out-of-bounds access');
});

test('a guard hit leads to its line too, though it comes in a pass that the quick one leaves out', async () => {
  const [launch] = jobOf('stamp', 1000, ['dst', 'pass < 4 ? 1 : 2']).steps;
  const steps = [{ repeat: 5, as: 'pass', steps: [launch] }];
  await app.open(filesOf(STAMP, { ...stamp, steps }), 'k.cl');
  const before = app.requests('job.check').length;
  await findTheLine();
  const requests = app.requests('job.check').slice(before);
  expect(requests.map(({ quick }) => !!quick)).toEqual([true, false]);
  expect(rowWith('work-item 500')).toContain('k.cl:3:3');
});

test('a NaN in an output leads to where it was made', async () => {
  const source = `kernel void root(global float *dst) {
  float x = sqrt(2.5f - get_global_id(0));
  dst[get_global_id(0)] = x;
}`;
  const buffers = { dst: { type: 'float', shape: [8] } };
  await app.open(filesOf(source, { ...jobOf('root', 8, ['dst']), buffers }), 'k.cl');
  await findTheLine();
  expect(rowWith('work-item 3 makes a NaN')).toContain('k.cl:2:');
  expect(useDocuments.getState().revealed).toMatchObject({ line: 2 });
});

test("a job's outcome is not taken for another's, and returns with it", async () => {
  const racy = STAMP.replace('dst[i * pitch] = 7;', 'dst[i % 1000] = i;\n  int next = dst[i / 2];');
  await app.open({ ...filesOf(racy, stamp), 'other.cl': GOOD }, 'k.cl', 'other.cl');
  await app.command('check.quick');
  expect(app.status()).toMatch(/^\d findings?$/);
  await app.show('other.cl');
  expect([app.status(), app.problems()]).toEqual(['', []]);
  await app.run();
  await app.view('results').shows('4201');
  expect(app.view('results').all('note')).toEqual([]);

  await app.show('k.cl');
  expect(app.view('results').all('note')[0]).toContain('the run of other');
  expect(verdict()).toContain('finding');
  expect(rowWith('Data race')).toBeDefined();
});

test('a large check in the simulator can be stopped, or become a quick pass that says what it left out', async () => {
  await app.open(filesOf(SPIN, jobOf('spin', 2 ** 20, ['dst'])), 'k.cl');
  expect(check().text).toContain('Not checked yet');
  await check().press('Use the simulator');
  await check().shows('Checking spin');
  await expect.poll(app.status).toBe('Checking spin');
  await app.command('run.stop');
  expect(verdict()).toContain('Stopped');

  void app.command('check.simulate');
  await check().press('Switch to a quick pass');
  await expect.poll(verdict).toContain('2 of 131,072 work-groups');
});
