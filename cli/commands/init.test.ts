import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clwb, clwbJson } from '../../testing/clwb';
import { driverEnvironment } from '../../testing/drivers';
import { makeFolder } from '../../testing/folders';

const SOURCE = `kernel void brighten(global const PIXEL *src, int step, global PIXEL *dst, int dst_step, int rows, int cols) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < cols && y < rows) dst[y * dst_step + x] = src[y * step + x] + (BRIGHT ? 16 : 0);
}`;

const env = driverEnvironment('pocl');
const inFolder = () => ({ cwd: makeFolder({ 'k.cl': SOURCE }), env });

test('run shows each guess with its reason, and warns of a value that the body contradicts', async () => {
  const { status, stdout, stderr } = await clwb(['run', 'k.cl', '--set', 'dst_step=1'], inFolder());
  expect(status).toBe(0);
  expect(stdout).toMatch(/^step +W +It is the length of a row in src\[y \* step \+ x\] on line 3/m);
  expect(stdout).toMatch(/^define BRIGHT +1 +It is only tested, as a flag is/m);
  expect(stdout).not.toMatch(/^dst_step/m);
  expect(stderr).toContain('guessed: -DPIXEL=float -DBRIGHT=1');
  expect(stderr).toContain('warning: With this value of dst_step, two work-items meet');
});

test('init writes the job that run gives, and replaces nothing', async () => {
  const where = inFolder();
  const set = ['--set', 'W=20', '--set', 'H=10', '--set', 'dst_step=32'];
  const { job } = await clwbJson(['init', 'k.cl', ...set], where);
  const written = () => JSON.parse(readFileSync(join(where.cwd, 'k.clwb.json'), 'utf8'));
  expect(job).toMatchObject({
    params: { W: 20, H: 10, dst_step: 32 },
    buffers: { dst: { shape: ['H', 'dst_step'] } },
    steps: [{ args: { step: 'W', rows: 'H' } }],
  });
  expect(await clwbJson(['run', 'k.cl', ...set], where)).toMatchObject({ exit: 0, job });
  expect(await clwbJson(['check', 'k.clwb.json'], where)).toMatchObject({ exit: 0, problems: [] });
  expect(await clwbJson(['init', 'k.cl'], where)).toMatchObject({ exit: 2 });
  expect(written()).toEqual(job);
});

test('with no Clang a bare source still runs, and one warning says why it is guessed less well', async () => {
  const options = { ...inFolder(), env: { ...env, CLWB_CLANG: '/no/such/clang' } };
  const { exit, job, problems } = await clwbJson(
    ['run', 'k.cl', '--options', '-DPIXEL=float -DBRIGHT=1'],
    options,
  );
  expect([exit, job.steps[0].global]).toEqual([0, ['W', 'H']]);
  expect(problems.filter(({ message }) => message.includes('Clang'))).toMatchObject([
    { severity: 'warning' },
  ]);
});
