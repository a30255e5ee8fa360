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
  expect(app.status()).toBe('No finding');
  const traffic = await check().part('table', 'Memory traffic of stamp');
  expect(traffic.all('row', /^global/)[0]).toContain('1,000');

  await Promise.all([app.command('file.rename'), app.answer('new.cl')]);
  expect(verdict()).toContain('No out-of-bounds access');
});

test('a guard hit leads to its line too', async () => {
  await app.open(filesOf(STAMP.replace('i * pitch', 'i'), stamp), 'k.cl');
  await findTheLine();
  expect(rowWith('work-item 1016')).toContain('k.cl:3:3');
});

test('a bad access that the quick pass misses is found by a whole one', async () => {
  const source = STAMP.replace('i * pitch', 'i == 500 ? 1000 : i % 1000 ');
  await app.open(filesOf(source, jobOf('stamp', 1000, ['dst', 1])), 'k.cl');
  const before = app.requests('job.check').length;
  await app.command('check.findLine');
  expect(
    app
      .requests('job.check')
      .slice(before)
      .map(({ quick }) => !!quick),
  ).toEqual([true, false]);
  expect(rowWith('work-item 500')).toContain('k.cl:3:3');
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

test('a large check can be stopped, or become a quick pass that says what it left out', async () => {
  await app.open(filesOf(SPIN, jobOf('spin', 2 ** 20, ['dst'])), 'k.cl');
  expect(check().text).toContain('Not checked yet');
  await app.view('toolbar').press('Check');
  await check().shows('Checking spin');
  expect(app.status()).toBe('Checking spin');
  await app.command('run.stop');
  expect(verdict()).toContain('Stopped');

  await app.view('toolbar').press('Check');
  await check().press('Switch to a quick pass');
  await expect.poll(verdict).toContain('2 of 131,072 work-groups');
});
