import { expect, test } from 'vitest';
import { ENDLESS, filesOf, GOOD, kernel } from '../../testing/jobs';
import { useWorkbench } from '../../testing/workbench';
import { refreshAssembly, useAssembly } from '../assembly/store';
import { frontOf, showPanel } from '../workbench/layout';
import { createTask } from './create';
import { stopTask, useTurn } from './turns';

const app = useWorkbench('pocl');
const runs = () => app.requests('job.run').length;
const running = () => app.view('status').shows('Running');

test('a task with no options reports, and tells which job and texts it was about', async () => {
  const [useTask, start] = createTask('job.run');
  await app.open({ ...filesOf(GOOD), 'other.cl': '// other' }, 'k.cl', 'other.cl');
  const report = await start();
  expect(report).toMatchObject({ status: 'ok', buffers: [{ name: 'out' }] });
  expect(useTask.getState()).toEqual({
    report,
    jobPath: app.path('k.clwb.json'),
    texts: { [app.path('k.cl')]: GOOD, [app.path('k.clwb.json')]: app.read('k.clwb.json') },
  });
  expect(app.status()).toBe('Run done');
});

test("a task's own parts are used in order, with its progress", async () => {
  const seen = [];
  const [useTask, start] = createTask('job.run', {
    complete: ({ timeout }) => ({ timeout: timeout + 1 }),
    panel: 'history',
    onStart: ({ request }) => seen.push([request.timeout, request.guards, frontOf('side').id]),
    merge: ({ phase }, earlier) => ({ phase, count: (earlier?.count ?? 0) + 1 }),
    activity: ({ progress }) => progress && `Number ${progress.count}`,
    onProgress: (_, { progress }) => progress.count === 2 && seen.push(useTurn.getState().activity),
    onReport: (report) => seen.push(useTask.getState().report === report),
    outcome: ({ buffers }) => `${buffers.length} buffer`,
  });
  await app.open(filesOf(GOOD), 'k.cl');
  await start({ guards: false });
  expect(seen).toEqual([[61, false, 'history'], 'Number 2', true]);
  expect(app.status()).toBe('1 buffer');
});

test('tasks take turns, Stop ends the one under way, and the last report stays meanwhile', async () => {
  const [useTask, start] = createTask('job.run', {
    activity: ({ progress }) => (progress?.phase === 'running' ? 'Running' : undefined),
  });
  await app.open(filesOf(GOOD), 'k.cl');
  const first = await start();
  app.type(ENDLESS);
  const second = start();
  await running();
  expect(useTask.getState().report).toBe(first);
  expect(await createTask('bench.run')[1]()).toBeUndefined();
  expect(app.requests('bench.run')).toEqual([]);

  await stopTask();
  expect(useTurn.getState().running).toBe(false);
  expect(await second).toMatchObject({ stopped: true });
  expect(useTask.getState().underWay).toBeUndefined();
  await app.view('status').shows('Stopped');
});

test.each([
  ['Stop', () => stopTask()],
  ['a switch to another job', () => app.show('other.cl')],
])('%s during the wait for the build means that the task never begins', async (_, interrupt) => {
  await app.open({ ...filesOf(GOOD), 'other.cl': GOOD }, 'k.cl', 'other.cl');
  const [before, builds] = [runs(), app.requests('job.inspect').length];
  app.type(kernel('out[i] = 1;'));
  const started = createTask('job.run')[1]();
  while (app.requests('job.inspect').length < builds + 2) await Promise.resolve();
  expect(useTurn.getState().activity).toBe('Waiting for the build');
  await interrupt();
  expect([await started, runs()]).toEqual([undefined, before]);
  expect(useTurn.getState().outcome).toMatchObject({
    text: 'Stopped',
    jobPath: app.path('k.clwb.json'),
  });
});

test("a refused request gives the row's empty report, and its cause is a problem", async () => {
  await app.open(filesOf(GOOD), 'k.cl');
  showPanel('output');
  const report = await createTask('job.run')[1]({ timeout: -1 });
  expect(report).toMatchObject({ status: 'failed', printf: '', buffers: [] });
  expect(app.problems()).toEqual([expect.stringContaining('Bad request for job.run')]);
  expect([app.status(), frontOf('right').id]).toEqual(['Run failed', 'problems']);
});

test.each([
  [{ ownProblems: true }, 'Run failed'],
  [{ quiet: () => true }, ''],
])('with %o a failure is not listed', async (options, status) => {
  await app.open(filesOf(GOOD), 'k.cl');
  await createTask('job.run', options)[1]({ timeout: -1 });
  expect([app.problems(), app.status()]).toEqual([[], status]);
});

test('a task whose own part throws gives up its turn', async () => {
  await app.open(filesOf(GOOD), 'k.cl');
  const [useTask, start] = createTask('job.run', {
    complete() {
      throw new Error('No such sweep');
    },
  });
  await expect(start()).rejects.toThrow('No such sweep');
  expect([useTurn.getState().running, useTask.getState().underWay]).toEqual([false, undefined]);
});

test('a task with no job runs with none open', async () => {
  await app.open({});
  await createTask('peaks.measure')[1]({ deviceKey: 'gone' });
  expect(app.problems()).toEqual([expect.stringContaining('device is no longer there')]);
  expect(app.status()).toBe('Peaks failed');
});

test('a background task takes no turn, and a newer one replaces it', async () => {
  await app.open(filesOf(GOOD), 'k.cl');
  const [older, newer] = [refreshAssembly(), refreshAssembly()];
  expect(useTurn.getState().running).toBe(false);
  expect(await older).toBeUndefined();
  expect(useAssembly.getState().underWay).toBeDefined();
  expect(await newer).toBe(useAssembly.getState().report);
  expect(app.status()).toBe('');
});

test('the last assembly stays while its source does not build, but not for another job', async () => {
  await app.open({ ...filesOf(GOOD), 'broken.cl': 'nonsense' }, 'k.cl', 'broken.cl');
  const { assembly } = await refreshAssembly();
  app.type(kernel('out[i] = missing;'));
  await refreshAssembly();
  expect(useAssembly.getState().report.assembly).toBe(assembly);
  expect(useAssembly.getState().report.problems[0].message).toContain('missing');

  await app.show('broken.cl');
  const refreshed = refreshAssembly();
  expect(useAssembly.getState().report).toBeUndefined();
  await refreshed;
  expect(useAssembly.getState().report).toMatchObject({ status: 'failed', assembly: undefined });
  await app.open({});
  await refreshAssembly();
  expect(useAssembly.getState()).toEqual({});
});
