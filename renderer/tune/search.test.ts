import { beforeAll, expect, test } from 'vitest';
import { TUNABLE, TUNABLE_JOB } from '../../testing/jobs';
import { useWorkbench } from '../../testing/workbench';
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
