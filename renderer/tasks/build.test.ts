import { expect, test } from 'vitest';
import { filesOf, GOOD, JOB, kernel } from '../../testing/jobs';
import { useWorkbench } from '../../testing/workbench';
import { editDocument, putDocument } from '../documents/store';
import { useJob } from '../job/store';
import { useProblems } from '../problems/store';
import { freshBuild } from './build';
import { useRunSettings } from './settings';

const app = useWorkbench('pocl');
const builds = () => app.requests('job.inspect');
const withExtra = (source) => source.replace('*out', '*out, int extra');
const argumentNames = () => useJob.getState().kernels[0].args.map(({ name }) => name);

test('an edit is built unasked, and its problems come and go', async () => {
  await app.open(filesOf(GOOD), 'k.cl');
  await app.view('status').shows('Built in');
  app.type(kernel('out[i] = missing;'));
  expect(builds().at(-1)).toMatchObject({ typing: true });
  await app.view('status').shows('Build failed');
  expect(app.problems()).toEqual([expect.stringMatching(/missing.*k\.cl:3:12/)]);
  expect(argumentNames()).toEqual(['out']);
  app.type(GOOD);
  await app.view('problems').shows('No problems');
});

test('Run asks for no build when the last is fresh, even after an edit of the launch', async () => {
  await app.open(filesOf(GOOD), 'k.cl');
  await freshBuild();
  await app.show('k.clwb.json');
  app.type(app.text().replace('4', '8'));
  const before = builds().length;
  await app.run();
  expect([app.status(), builds().length]).toEqual([expect.stringMatching(/^Kernel/), before]);
});

test('Run straight after a keystroke does not wait for a pause, and the job follows the kernel', async () => {
  await app.open(filesOf(GOOD), 'k.cl');
  await freshBuild();
  const before = builds().length;
  app.type(withExtra(GOOD));
  await app.run();
  expect(builds().slice(before, before + 2)).toMatchObject([{ typing: true }, { typing: false }]);
  expect(JSON.parse(app.text('k.clwb.json')).steps[0].args).toHaveLength(2);
  expect(app.status()).toMatch(/^Kernel/);
});

test('the wait for a build that is replaced goes on until the newest has ended', async () => {
  await app.open(filesOf(GOOD), 'k.cl');
  app.type(`${GOOD}// edited`);
  const waiting = freshBuild();
  app.type(withExtra(GOOD));
  void freshBuild();
  await waiting;
  expect(argumentNames()).toEqual(['out', 'extra']);
});

test('a job follows an edit that overtakes its first build', async () => {
  await app.open({ ...filesOf(GOOD), 'other.cl': GOOD }, 'other.cl');
  putDocument({ path: app.path('k.cl'), text: withExtra(GOOD), savedText: GOOD, onDisk: true });
  await app.show('k.cl');
  expect(builds().at(-1)).toMatchObject({ savedTexts: { [app.path('k.cl')]: GOOD } });
  await freshBuild();
  expect(JSON.parse(app.text('k.clwb.json')).steps[0].args).toHaveLength(2);
});

test("a timeout that is meant for the kernel does not cost the editor's diagnostics", async () => {
  useRunSettings.setState({ timeout: 1e-6 });
  await app.open(filesOf(kernel('out[i] = missing;')), 'k.cl');
  await freshBuild();
  useRunSettings.setState({ timeout: 60 });
  expect(app.problems()).toEqual([expect.stringContaining('missing')]);
});

test('a source finds the job that lists it, a header keeps the job, and a bare source gets one', async () => {
  const files = { 'src/k.cl': GOOD, 'a.h': '', 'bare.cl': GOOD };
  await app.open(
    { ...files, 'j.clwb.json': { ...JOB, sources: ['src/k.cl'] } },
    'j.clwb.json',
    'a.h',
    'bare.cl',
  );
  const job = { jobPath: app.path('j.clwb.json'), sourcePath: app.path('src/k.cl') };
  expect(useJob.getState()).toMatchObject(job);
  await app.show('a.h');
  expect(useJob.getState()).toMatchObject(job);
  await app.show('bare.cl');
  await freshBuild();
  expect(useJob.getState().jobPath).toBe(app.path('bare.clwb.json'));
  expect(JSON.parse(app.text('bare.clwb.json'))).toMatchObject({
    sources: ['bare.cl'],
    steps: [{ kernel: 'k' }],
  });
});

test('an edit drops the problems and fixes that point at the old text', async () => {
  await app.open(filesOf(kernel('out[i] = 5 − 1;')), 'k.cl');
  await app.run();
  const { bySource, problems } = useProblems.getState();
  expect(problems).toHaveLength(bySource.build.length);
  expect(bySource.run).toMatchObject(bySource.build);
  expect(problems.flatMap(({ fixes = [] }) => fixes)).not.toEqual([]);
  app.type(`\n${app.text()}`);
  expect(useProblems.getState().bySource.run).toEqual([]);
  expect(useProblems.getState().problems).toMatchObject(
    problems.map(({ message }) => ({ message })),
  );
  expect(useProblems.getState().problems.flatMap(({ fixes = [] }) => fixes)).toEqual([]);
});

test("a job's problems leave and return with it, unless its files have changed meanwhile", async () => {
  const steps = [{ ...JOB.steps[0], local: [3] }];
  await app.open({ ...filesOf(GOOD, { steps }), 'other.cl': GOOD }, 'k.cl', 'other.cl');
  await app.run();
  const found = app.problems();
  expect(found).toEqual([expect.stringContaining('Local size 3')]);
  await app.show('other.cl');
  expect(app.problems()).toEqual([]);
  await app.show('k.cl');
  expect(app.problems()).toEqual(found);
  await app.show('other.cl');
  editDocument(app.path('k.clwb.json'), JSON.stringify(JOB));
  await app.show('k.cl');
  expect(app.problems()).toEqual([]);
});
