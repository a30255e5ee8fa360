import { expect, it } from 'vitest';
import { useWorkbench } from '../../testing/workbench';
import { problemsOf } from '../../shared/problem';
import { useProblems } from '../problems/store';
import { topicOf } from './problem-topics';
import { useManual } from './store';

const app = useWorkbench('pocl');

const SOURCE = `kernel void put(global float *x, int n) {
  if (get_global_id(0) < n) x[get_global_id(0)] = 1;
}`;

const job = ({ x = {}, step = {}, ...rest }) => ({
  version: 1,
  sources: ['k.cl'],
  buffers: { x: { type: 'float', shape: [8], ...x } },
  steps: [{ kernel: 'put', global: [8], local: [8], args: ['x', 8], ...step }],
  ...rest,
});

it.for([
  ['errors.md#before-the-launch', job({ step: { local: [3] } })],
  ['errors.md#guard-bands', job({ step: { global: [16], args: ['x', 16] } })],
  ['errors.md#warnings-about-outputs', job({ step: { args: ['x', 0] } })],
  ['data.md#expectations', job({ expect: { x: { fill: 2 } } })],
  ['data.md#what-fits', job({ x: { init: { file: 'short.csv' } } })],
  ['data.md#csv-and-tsv', job({ x: { init: { file: 'ragged.csv' } } })],
  ['data.md', job({ x: { init: { file: 'absent.csv' } } })],
  ['jobs.md#expressions', job({ x: { shape: ['8 +'] } })],
  ['jobs.md#queues-and-dependencies', job({ step: { queue: 'none' } })],
  ['filters.md', job({ device: 'name:nothing' })],
  ['jobs.md', '{ "version": 1, '],
  ['errors.md#build-errors', job({ sources: ['broken.cl'] })],
])("leads from a run's problem to %s", async ([topic, text]) => {
  const tables = { 'short.csv': '1\n2\n', 'ragged.csv': '1,2\n3,4\n5\n6,7\n' };
  const files = { 'k.cl': SOURCE, 'broken.cl': `${SOURCE} }`, ...tables };
  await app.open({ ...files, 'k.clwb.json': text }, 'k.clwb.json');
  await app.run();
  const [first] = useProblems.getState().bySource.run;
  expect(topicOf(first), JSON.stringify(first)).toBe(topic);
  await app.view('problems').press('Manual', 'link');
  const { trail, at } = useManual.getState();
  expect(trail[at].topic).toBe(topic);
});

it('has no section for a fault of our own', () => {
  expect(topicOf(problemsOf(new Error('x is undefined'))[0])).toBeUndefined();
});
