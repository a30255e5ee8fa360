import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clwb, clwbJson } from '../../testing/clwb';
import { driverEnvironment } from '../../testing/drivers';
import { runExported } from '../../testing/export';
import { makeFolder, writeFiles } from '../../testing/folders';

Object.assign(process.env, driverEnvironment('oclgrind'));

const SOURCE = `
__kernel void twice(__global int *x) { x[get_global_id(0)] *= 2; }
__kernel void more(__global int *x) { x[get_global_id(0)] += 1; }`;
const JOB = {
  version: 1,
  sources: ['k.cl'],
  params: { N: 3 },
  buffers: { x: { type: 'int', shape: ['N'], init: { expr: 'i + 1' } } },
  steps: ['twice', 'more'].map((kernel) => ({ kernel, global: ['N'], args: ['x'] })),
  expect: { x: { expr: '2 * x[i] + 1' } },
};
const workspace = (job = {}) => makeFolder({ 'k.cl': SOURCE, 'job.clwb.json': { ...JOB, ...job } });
const exporting = (cwd, ...more) =>
  clwbJson(['export', 'job.clwb.json', '--to', 'c', '--out', 'out', ...more], { cwd });

test('the program follows its params, chooses a device, and reports a failed call', async () => {
  const cwd = workspace();
  const { status, stdout } = await clwb(
    ['export', 'job.clwb.json', '--to', 'c', '--out', 'a/b', '--set', 'N=5'],
    { cwd },
  );
  expect([status, stdout]).toEqual([0, expect.stringContaining('  main.c\n  kernels/k.cl\n')]);
  const out = join(cwd, 'a/b');
  const program = readFileSync(join(out, 'main.c'), 'utf8');
  expect(program).toContain('N = 5;');

  writeFileSync(join(out, 'main.c'), program.replace('N = 5;', 'N = 70;'));
  writeFileSync(join(out, 'kernels/k.cl'), SOURCE.replace('+= 1', '+= 2'));
  expect(await runExported(out, 'c', 'Oclgrind')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('in 70 of 70 values'),
  });
  expect((await runExported(out, 'c', 'Voodoo')).stderr).toBe(
    'No OpenCL device matches "Voodoo".\n',
  );
  writeFileSync(join(out, 'kernels/k.cl'), SOURCE.replace('more', 'less'));
  expect(await runExported(out, 'c')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Line \d+: clCreateKernel failed with error -46/),
  });
});

test('one kernel of a job, or of a bare source, is exported alone', async () => {
  const cwd = workspace();
  await exporting(cwd, '--kernel', 'more');
  expect((await runExported(join(cwd, 'out'), 'c')).stdout).toContain('x[i] = 2 3 4\n');
  await clwb(['export', 'k.cl', '--kernel', 'twice', '--to', 'python', '--out', 'out'], { cwd });
  expect(await runExported(join(cwd, 'out'), 'python')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/x\[i\] = (-?\d*[02468] ){8}\.\.\./),
  });
});

test('files with other contents are replaced only with --force', async () => {
  const cwd = workspace();
  writeFiles(cwd, { 'out/main.c': 'mine' });
  expect(await exporting(cwd)).toMatchObject({ exit: 2, conflicts: ['main.c'], files: [] });
  expect(readFileSync(join(cwd, 'out/main.c'), 'utf8')).toBe('mine');
  expect(existsSync(join(cwd, 'out/kernels'))).toBe(false);

  expect(await exporting(cwd, '--force')).toMatchObject({
    exit: 0,
    files: ['main.c', 'kernels/k.cl'],
  });
  expect(readFileSync(join(cwd, 'out/main.c'), 'utf8')).toContain('int main');
  expect(await exporting(cwd)).toMatchObject({ exit: 0 });
});

test("not even --force replaces the job's own source", async () => {
  const cwd = workspace({ sources: ['out/kernels/k.cl'] });
  writeFiles(cwd, { 'out/kernels/k.cl': SOURCE });
  expect((await exporting(cwd, '--force')).problems).toMatchObject([
    { message: expect.stringContaining('which the job itself uses') },
  ]);
});

test.each([
  [{ steps: [{ kernel: 'twice', global: [1], args: ['y'] }] }, [], 'takes the name of a buffer'],
  [{ expect: { x: { reference: { kernel: 'more', global: [1] } } } }, [], 'In the reference'],
  [{}, ['--out', 'k.cl'], 'not a directory'],
  [{}, ['--to', 'rust'], 'c, python'],
])('%j %j is refused, and nothing is written', async (job, args, cause) => {
  const cwd = workspace(job);
  const { status, problems } = await exporting(cwd, ...args);
  expect([status, problems[0].message]).toEqual(['failed', expect.stringContaining(cause)]);
  expect(existsSync(join(cwd, 'out'))).toBe(false);
});
