import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { clwb, clwbJson } from '../../testing/clwb';
import { driverEnvironment } from '../../testing/drivers';
import { makeFolder, removeFolders } from '../../testing/folders';

const job = (counts: object) => ({
  version: 1,
  sources: ['scale.cl'],
  buffers: { a: { type: 'float', shape: [2048] }, b: { type: 'float', shape: [1024] } },
  steps: [{ kernel: 'scale', global: [1024], local: [64], args: ['a', 'b'], ...counts }],
});
const cwd = makeFolder({
  'scale.cl': `kernel void scale(global const float *a, global float *b) {
  int i = get_global_id(0);
  b[i] = 2 * a[2 * i] + 1;
}`,
  'plain.clwb.json': job({}),
  'stale.clwb.json': job({ bytes: 8192, flops: 1024 }),
});
const env = driverEnvironment('pocl');
const BENCH = ['--max-time', '0.01'];
afterAll(removeFolders);

test('profile gives each line under the chosen model, and writes its page', async () => {
  const args = ['profile', 'plain.clwb.json', '--model', 'amd', '--html', 'page.html'];
  const { exit, lines, model } = await clwbJson(args, { cwd, env });
  expect([exit, model.checked]).toEqual([0, false]);
  expect(lines.at(-1)).toMatchObject({
    ...{ file: 'scale.cl', line: 3, executions: 1024, activeLanes: 1 },
    ...{ sectors: 192, idealSectors: 128, bankConflicts: 0 },
  });
  expect(readFileSync(join(cwd, 'page.html'), 'utf8')).toContain('b[i] = 2 * a[2 * i] + 1;');
  const refused = await clwb(['profile', 'plain.clwb.json', '--html', 'scale.cl'], { cwd, env });
  expect(refused.status).toBe(2);
});

test('without Clang it gives times and resources, and says what is missing', async () => {
  const without = { cwd, env: { ...env, CLWB_CLANG: 'nowhere' } };
  const { exit, kernels, lines, problems } = await clwbJson(
    ['profile', 'plain.clwb.json'],
    without,
  );
  expect([exit, lines]).toEqual([0, []]);
  expect(kernels[0]).toMatchObject({ medianNs: expect.any(Number), resources: { localBytes: 0 } });
  expect(problems).toMatchObject([
    { severity: 'warning', message: expect.stringMatching(/Clang/) },
  ]);
});

test("bench counts what the job leaves out, and warns of the job's figure that is off", async () => {
  const plain = await clwbJson(['bench', 'plain.clwb.json', ...BENCH], { cwd, env });
  expect(plain.kernels[0]).toMatchObject({ bytes: 8192, flops: 2048, counted: ['bytes', 'flops'] });
  expect(plain.problems).toEqual([]);
  const stale = await clwbJson(['bench', 'stale.clwb.json', ...BENCH], { cwd, env });
  expect([stale.exit, stale.kernels[0].flops]).toEqual([0, 1024]);
  expect(stale.problems).toMatchObject([
    { path: ['steps', 0, 'flops'], message: expect.stringContaining('1,024 flops, but 2,048') },
  ]);
});
