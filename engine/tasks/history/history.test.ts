import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../shared/limits';
import { useEngine, writeJob } from '../../../testing/engine';
import { unpackFirstRelease } from '../../../testing/first-release';
import { writeFiles } from '../../../testing/folders';
import { benchInHistory, HistoryFolder, prepareRestore, recorded, runJob } from '../..';
import { findDevice } from '../../pipeline';
import { requestOf } from './requests';

const { engine } = useEngine('pocl');

const SOURCE = '#include "value.h"\n__kernel void put(__global int *x) { x[0] = VALUE; }';
const JOB = {
  params: { N: 1 },
  buffers: { x: { type: 'int', shape: ['N'] } },
  steps: [{ kernel: 'put', global: [1], args: ['x'] }],
  expect: { x: { fill: 1 } },
};
const RUN = { kind: 'run', overrides: [] };

function newJob() {
  const file = writeJob(SOURCE, JOB, { 'value.h': '#define VALUE 1' });
  const path = (name) => join(dirname(file), name);
  const run = (request = {}, context = {}) =>
    recorded(runJob)(engine, { file, ...request }, context);
  return { file, path, run, history: new HistoryFolder(engine, file) };
}

const idsOf = (history) => history.list().entries.map(({ id }) => id);

test('a run is kept with its device and every text that it used, saved or not', async () => {
  const { file, path, run, history } = newJob();
  expect((await run({ set: { N: '1' } })).entry).toBe(1);
  await run({ texts: { [path('value.h')]: '#define VALUE 2' } });
  const [wrong, right] = history.list().entries;
  expect(right).toMatchObject({
    kind: 'run',
    overrides: ['--set N=1'],
    device: { types: ['cpu'] },
  });
  expect(right.kernelNs).toBeGreaterThan(0);
  expect([right.failure, wrong.failure]).toEqual([undefined, expect.stringMatching(/x/)]);
  expect(history.version(2)).toEqual({
    [file]: readFileSync(file, 'utf8'),
    [path('kernel.cl')]: SOURCE,
    [path('value.h')]: '#define VALUE 2',
  });
});

test('what does not build, or is stopped, is no run', async () => {
  const { path, run, history } = newJob();
  expect((await run({ texts: { [path('value.h')]: '' } })).problems[0].kind).toBe('build');
  expect((await run({}, { signal: AbortSignal.abort() })).stopped).toBe(true);
  expect(idsOf(history)).toEqual([]);
});

test('a history that cannot be written costs a warning, not the run', async () => {
  const { run, history } = newJob();
  writeFiles('/', { [history.path]: 'in the way' });
  const { status, problems } = await run();
  expect(status).toBe('ok');
  expect(problems).toMatchObject([
    { severity: 'warning', message: expect.stringMatching(/history/) },
  ]);
});

test('a restore first keeps the present texts, even of a job that is half typed', async () => {
  const { file, path, run, history } = newJob();
  await run();
  expect(prepareRestore(engine, { file }, 1)).toEqual({ files: {} });
  const texts = { [file]: '{ "half', [path('value.h')]: 'draft' };
  const { files, keptIn } = prepareRestore(engine, { file, texts }, 1);
  expect(files).toEqual({
    [file]: readFileSync(file, 'utf8'),
    [path('value.h')]: '#define VALUE 1',
  });
  expect(history.version(keptIn)).toMatchObject(texts);
});

test('texts over the limit are not kept, and never replaced by a restore', () => {
  const { file, history } = newJob();
  const text = 'x'.repeat(LIMITS.historyTextBytes);
  history.add(RUN, { [file]: text });
  history.add(RUN, { [file]: `${text}x` });
  expect(history.version(1)[file]).toHaveLength(text.length);
  expect(() => history.version(2)).toThrow(/over 2.00 MiB, and were not kept/);
  const texts = { [file]: `${text}x` };
  expect(() => prepareRestore(engine, { file, texts }, 1)).toThrow(/Nothing was restored/);
});

test('past the limit the oldest of a kind goes, but not the baseline or what cannot be read', () => {
  const { history } = newJob();
  history.add({ ...RUN, kind: 'bench' }, {});
  history.pin(history.add(RUN, {}).id);
  const damage = { '3.run.json': '{"id": 3, "ki', '4.run.json': '{"version": 2}' };
  writeFiles(history.path, damage);
  for (let i = 0; i <= LIMITS.historyEntries; i++) history.add(RUN, {});

  expect(idsOf(history).slice(LIMITS.historyEntries - 1)).toEqual([6, 2, 1]);
  expect(existsSync(join(history.path, '5.texts.json'))).toBe(false);
  const [newer, damaged] = history.list().problems;
  expect(newer.message).toMatch(/4.run.json is from a newer/);
  expect(damaged.message).toMatch(/3.run.json is damaged/);
  for (const [name, text] of Object.entries(damage))
    expect(readFileSync(join(history.path, name), 'utf8')).toBe(text);
});

test('a name or a note is changed alone, keeps its entry, and costs only itself if damaged', () => {
  const { history } = newJob();
  history.add(RUN, {});
  history.label(1, { name: ' tiled\n16 ', note: 'why' });
  history.label(1, { note: 'because' });
  expect(() => history.label(1, { name: 'x'.repeat(61) })).toThrow(/61 characters/);
  expect(() => history.label(7, { name: 'x' })).toThrow(/no entry 7/);
  for (let i = 0; i <= LIMITS.historyEntries; i++) history.add(RUN, {});
  expect(history.list().entries.at(-1)).toMatchObject({ id: 1, name: 'tiled 16', note: 'because' });

  writeFiles(history.path, { '1.label.json': '{"na' });
  const { entries, problems } = history.list();
  expect([entries.at(-1).id, problems[0].message]).toEqual([1, expect.stringMatching(/damaged/)]);
});

test('a job has one baseline, which goes with its entry', () => {
  const { history } = newJob();
  for (let i = 0; i < 3; i++) history.add(RUN, {});
  history.pin(3);
  history.pin(2);
  expect(() => history.pin(9)).toThrow(/no entry 9/);
  expect(history.list().pinned).toBe(2);
  history.remove([2]);
  expect([history.list().pinned, ...idsOf(history)]).toEqual([undefined, 3, 1]);
});

test('a bare source shares the history of the job beside it', () => {
  const { path, history } = newJob();
  writeFileSync(path('job.cl'), '');
  new HistoryFolder(engine, path('job.cl')).add(RUN, {});
  expect(idsOf(history)).toEqual([1]);
});

test('an entry of version 1 takes a name, and runs again', async () => {
  const { root } = unpackFirstRelease(await findDevice(engine, {}));
  const file = join(root, 'project/kernels/smooth.clwb.json');
  const history = new HistoryFolder(engine, file);
  const released = new HistoryFolder({ dataFolder: join(root, 'data') }, file).path;
  for (const folder of [released, 'engine/tasks/history/fixtures/label-1'])
    cpSync(folder, history.path, { recursive: true });
  expect(history.list().entries[2]).toMatchObject({ name: 'plain', note: 'As it came.' });
  const request = { ...requestOf(history, 2), against: 'pinned', maxSeconds: 0.01 };
  const { against } = await benchInHistory(engine, request);
  expect(against.comparison).toMatchObject({ differences: [], turns: { outputs: 'identical' } });
});
