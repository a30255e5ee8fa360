import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useEngine, writeJob } from '../../testing/engine';
import { makeFolder } from '../../testing/folders';
import { compareJob, exportJob, runJob, tuneJob } from '..';
import { HistoryFolder } from '../tasks/history/folder';
import { recorded } from '../tasks/history/record';
import { winnersOf } from '../tasks/tune/winners';
import { loadJob } from '.';

process.env.CLWB_DATA = makeFolder();
const { engine } = useEngine('pocl', 'oclgrind', 'AMD');
const [CPU, GPU] = ['platform:portable', 'platform:amd'];

const jobWith = (params) =>
  writeJob('kernel void count(global int *x) { x[get_global_id(0)] = get_global_id(0); }', {
    params: { N: 'GPU ? 64 : 8', WG: 8, ...params },
    buffers: { x: { type: 'int', shape: ['N'] } },
    steps: [{ kernel: 'count', global: ['N'], local: ['WG'], args: ['x'] }],
    tune: { params: { WG: [8] } },
  });

test.for([
  [64, { device: GPU }],
  [8, { device: CPU }],
  [8, { device: 'platform:oclgrind' }],
  [8, { device: GPU, set: { GPU: '0' } }],
  [64, { device: CPU, set: { GPU: '1' } }],
])('N is %i for %j, in the run and in its history', async ([N, choice]) => {
  const file = jobWith({});
  const report = await recorded(runJob)(engine, { file, ...choice }, {});
  expect(report).toMatchObject({ problems: [], buffers: [{ length: N }] });
  expect(new HistoryFolder(engine, file).list().entries).toMatchObject([{ params: { N } }]);
});

test("a job's own param GPU is left alone", async () => {
  const { buffers } = await runJob(engine, { file: jobWith({ GPU: 0 }), device: GPU });
  expect(buffers).toMatchObject([{ length: 8 }]);
});

test('Compare gives a GPU and a CPU the same sizes', async () => {
  const report = await compareJob(engine, { file: jobWith({}), device: `${GPU} or ${CPU}` });
  expect(report.problems).toEqual([]);
  expect(report.outcomes[1].buffers).toMatchObject([{ verdict: 'identical', length: 8 }]);
});

test("Tune and Export take the GPU's size", async () => {
  const request = { file: jobWith({}), device: GPU };
  expect((await tuneJob(engine, request)).status).toBe('ok');
  const { winners } = winnersOf(engine, request, loadJob({ request }));
  expect(winners.map(({ given, sizes }) => [given, sizes])).toEqual([[{ N: 64 }, ['N']]]);

  const out = join(makeFolder(), 'host');
  await exportJob(engine, { ...request, to: 'python', out });
  expect(readFileSync(join(out, 'main.py'), 'utf8')).toMatch(/^ *GPU = 1$/m);
});
