import { beforeAll, expect, test } from 'vitest';
import { TUNABLE, TUNABLE_JOB } from '../../testing/jobs';
import { useWorkbench } from '../../testing/workbench';
import { getDocument } from '../documents/store';
import { jobSelected } from '../job/active';
import { renameEntry } from '../workspace/rename';
import { refreshPlan } from './search';
import { useTune } from './store';

const app = useWorkbench('pocl');
beforeAll(() => app.open({ 'spin.cl': TUNABLE, 'spin.clwb.json': TUNABLE_JOB }, 'spin.cl'));

const tuning = () => app.view('tuning');
const rows = () => tuning().all('row').slice(1);

async function tune(expected) {
  await app.command('tune.start');
  expect(tuning().all('status', 'Tuning result')[0]).toContain(expected);
}

test('a search keeps to its budget, can be stopped, and goes on from its saved results', async () => {
  await app.command('tuning.show');
  await tuning().shows('6 configurations of WORK and MODE');
  await tuning().set('Budget', 'soon');
  expect(app.notices()).toEqual([expect.stringContaining('A budget is')]);

  await tuning().set('Strategy', 'exhaustive');
  await tuning().set('Budget', '2');
  await tune('2 of 6 tried');

  await tuning().set('Budget', '');
  await app.view('toolbar').press('Tune');
  await tuning().part('progressbar');
  await app.command('run.stop');
  expect(rows().length).toBeGreaterThanOrEqual(2);
  await tune('6 of 6 tried');
  expect(app.status()).toMatch(/^Best /);
  expect(rows()[0]).toContain('Correct');
  expect(tuning().all('row', /best/)).toEqual([rows()[0]]);

  await tuning().set('Outcomes to show', 'Any failure');
  expect(rows()).toHaveLength(4);
  await tuning().set('Filter', 'WORK > 1 && MODE == 1');
  expect(rows()).toEqual([expect.stringContaining('no such mode')]);
  await tuning().set('Filter', 'WROK > 1');
  expect(tuning().all('alert')[0]).toContain('Did you mean');
  await tuning().set('Filter', '');
  await tuning().set('Outcomes to show', 'All');
});

test('the results follow the job to other names and to a copy', async () => {
  async function expectResults() {
    await jobSelected();
    await refreshPlan();
    expect(useTune.getState().report.results).toHaveLength(6);
  }
  const renameTo = (name) => Promise.all([app.command('file.rename'), app.answer(name)]);
  await renameTo('a.cl');
  await renameTo('b.cl');
  await expectResults();
  await renameTo('spin.cl');
  await expectResults();

  app.write({ 'jobs/.keep': '' });
  await app.show('spin.clwb.json');
  await app.command('file.saveAs', { save: 'jobs/copy.clwb.json' });
  await expectResults();
  await Promise.all([renameEntry(app.path('jobs')), app.answer('moved')]);
  await expectResults();
  await app.command('file.closeAll');
  await app.command('file.open', { open: ['spin.cl'] });
  await expectResults();
});

test('the results are exported, stay while the source is broken, and a changed source sets them aside', async () => {
  app.chooseInDialogs({ save: 'trials.csv' });
  await tuning().choose('More tuning actions', /Export as CSV/);
  await expect.poll(() => app.read('trials.csv').trim().split('\n')).toHaveLength(7);
  await app.command('tune.export.t4', { save: 'trials.json' });
  expect(JSON.parse(app.read('trials.json')).results).toHaveLength(6);

  await app.show('spin.clwb.json');
  app.type('{');
  await refreshPlan();
  expect(useTune.getState().report.results).toHaveLength(6);
  await tuning().shows('These results may not hold');
  app.type(TUNABLE_JOB);

  app.write({ 'spin.cl': TUNABLE.replace('> 9', '> 8') });
  await tuning().shows('Not tuned yet');
});

test("the form makes knobs of a source's macros, counts as it is edited, and mends an override", async () => {
  const source = `#define TILE 8
__kernel void flip(__global float *x) {
  __local float tile[TILE];
  tile[get_local_id(0)] = x[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  x[get_global_id(0)] = 2 * tile[get_local_id(0)];
}`;
  app.write({ 'flip.cl': source });
  await app.command('file.open', { open: ['flip.cl'] });
  await app.command('tuning.show');
  await tuning().shows('The local size will follow it');
  await tuning().press('Tune TILE');
  await tuning().shows('5 configurations of TILE');
  const text = () => getDocument(app.path('flip.cl')).text;
  expect(text()).toMatch(/^#ifndef TILE\n#define TILE 8\n#endif\n/);

  await tuning().set('Values of TILE', '3, 4, 8, 16');
  await tuning().shows('3 configurations of TILE (4 without the conditions)');
  await tuning().set('Add a condition', 'TILE >= 16');
  await tuning().shows('1 configuration of TILE');

  app.type(source);
  await tuning().shows("This #define replaces the job's TILE");
  await tuning().press('Make TILE overridable');
  await tuning().shows('Not tuned yet');
  expect(text()).toMatch(/^#ifndef TILE/);
});
