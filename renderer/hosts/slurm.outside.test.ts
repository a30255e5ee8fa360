import { afterAll, expect, test } from 'vitest';
import { makeFolder } from '../../testing/folders';
import { filesOf, GOOD, tunedArguments } from '../../testing/jobs';
import { Slurm } from '../../testing/slurm';
import { useWorkbench } from '../../testing/workbench';
import { useTune } from '../tune/store';

const app = useWorkbench('oclgrind');
const slurm = await Slurm.start();
afterAll(() => slurm.close());
Object.assign(process.env, {
  PATH: `${slurm.bin}:${process.env.PATH}`,
  XDG_CACHE_HOME: makeFolder(),
});

const row = (name) => app.view('hosts').part('listitem', name);
const expectJobs = (...states) => expect.poll(() => slurm.jobs()).toEqual(states);
const setPartition = (state) =>
  slurm.run('scontrol', 'update', 'PartitionName=p', `State=${state}`);

async function add(name, srun) {
  const hosts = app.view('hosts');
  await hosts.set('Host to add', name);
  await hosts.set('Options for srun', srun);
  await hosts.press('Add Host');
}

test('pre-emption costs a search one node and no trial, and Stop gives back the other', async () => {
  const side = 300;
  await app.open(tunedArguments(side, side), 'k.cl');
  await add('slurm:p:2', '--time=9');
  await (await row('slurm:p#2')).shows(/Connected · n[12], job \d+/);
  await (await row('slurm:p')).press(/Oclgrind/);
  expect(await slurm.jobs('%N %l')).toEqual(['n1 9:00', 'n2 9:00']);

  const tuning = app.view('tuning');
  await tuning.set('Search on', 'all');
  await tuning.set('Strategy', 'exhaustive');
  const searching = app.command('tune.start');
  await tuning.shows('on 2 devices');
  const progress = () => useTune.getState().progress;
  await expect.poll(() => progress().done).toBeGreaterThan(4);
  await slurm.run('srun', '--partition=urgent', 'true');
  await app.view('hosts').shows('was lost: Slurm pre-empted its job.');
  const { done } = progress();
  await expect.poll(() => progress().done).toBeGreaterThan(done + 20);
  expect(await slurm.jobs()).toEqual(['RUNNING']);

  await app.command('run.stop');
  await searching;
  await expectJobs();
  const { results, problems } = useTune.getState().report;
  expect(new Set(results.map(({ outcome }) => outcome))).toEqual(new Set(['ok']));
  const first = results.slice(0, done + 10).map(({ params }) => params.A * side + params.B);
  expect(first).toEqual(first.map((_, i) => i));
  expect(problems).toMatchObject([{ severity: 'warning' }]);
});

test('only a run asks for a node again, its wait is shown, and Stop leaves the queue', async () => {
  await setPartition('DOWN');
  await app.open(filesOf(GOOD), 'k.cl');
  await expect.poll(() => app.problems().join()).toMatch(/no allocation|was lost/);
  expect(await slurm.jobs()).toEqual([]);

  const stopped = app.run();
  await (await row('slurm:p')).shows(/Waiting in the queue · job \d+, reason \w+/);
  expect(app.view('status').text).toMatch(/slurm:p: Waiting in the queue\d+:\d\d/);
  await app.command('run.stop');
  await stopped;
  await (await row('slurm:p')).shows('No allocation');
  await expectJobs();

  const running = app.run();
  await expectJobs('PENDING');
  await setPartition('UP');
  await running;
  expect(app.status()).toMatch(/^Kernel /);
});

test('quitting gives the node back, and the next start asks for none', async () => {
  await expectJobs('RUNNING');
  await app.restart();
  await expectJobs();
  const hosts = await row('slurm:p');
  await hosts.shows('Disconnected');
  expect(await hosts.value('Options for srun of slurm:p')).toBe('--time=9');
});
