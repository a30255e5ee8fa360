import { expect, test } from 'vitest';
import { filesOf } from '../../testing/jobs';
import { useWorkbench } from '../../testing/workbench';
import { getDocument } from '../documents/store';
import { useProblems } from '../problems/store';

const app = useWorkbench('rusticl');

const scale = (body) => `kernel void scale(global float *dst) {\n  ${body}\n}`;
const JOB = {
  buffers: { dst: { type: 'float', shape: [4], init: { fill: 1 } } },
  steps: [{ kernel: 'scale', global: [1], args: ['dst'] }],
};
const rules = () => useProblems.getState().problems.map(({ rule, message }) => rule ?? message);

test('lints follow the text, and can be cured or switched off in the job', async () => {
  await app.open(filesOf(scale('dst[0] *= 0.1;'), JOB), 'k.cl');
  await expect.poll(rules).toEqual(['double-literal']);
  await app.view('problems').press('Write 0.1f');
  await expect.poll(rules).toEqual([]);
  expect(getDocument(app.path('k.cl')).text).toBe(scale('dst[0] *= 0.1f;'));

  app.type(scale('int half = 2;\n  dst[half] = half;'));
  await expect.poll(rules).toEqual(['reserved-word']);

  app.type(scale('float sum;\n  dst[0] = sum;'));
  await expect.poll(rules).toEqual(['unset-variable']);
  await app.view('problems').press('Switch off in this job');
  await expect.poll(rules).toEqual([]);
  expect(JSON.parse(getDocument(app.path('k.clwb.json')).text).lints).toEqual({
    'unset-variable': false,
  });
});
