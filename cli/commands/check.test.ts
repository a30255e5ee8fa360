import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { clwb, clwbJson } from '../../testing/clwb';
import { driverEnvironment } from '../../testing/drivers';
import { writeJob } from '../../testing/engine';

const file = writeJob('kernel void k(global int *dst) {\n  dst[get_global_id(0)] = 1;\n}', {
  params: { N: 8 },
  buffers: { dst: { type: 'int', shape: [8] } },
  steps: [{ kernel: 'k', global: ['N'], args: ['dst'] }],
});

test('check needs no driver but Oclgrind, and prints counts and a verdict', async () => {
  const { status, stdout } = await clwb(['check', file], { env: driverEnvironment() });
  expect(status).toBe(0);
  expect(stdout).toMatch(/global +0 +0 B +8 +32 B/);
  expect(stdout).toContain('No out-of-bounds access');
});

test('a finding fails the check', async () => {
  const env = driverEnvironment('rusticl');
  expect(await clwbJson(['check', file, '--set', 'N=9'], { env })).toMatchObject({
    exit: 1,
    problems: [{ kind: 'out-of-bounds', line: 2 }],
    kernels: [{ name: 'k', workItems: 9 }],
  });
});

test('without Oclgrind, check says how to get it', async () => {
  const env = { ...driverEnvironment('rusticl'), PATH: '' };
  const { status, stderr } = await clwb(['check', file], { env });
  expect(status).toBe(3);
  expect(stderr).toContain('apt install oclgrind');
});

test('compare lists each device, and refuses a bad tolerance', async () => {
  const env = driverEnvironment('rusticl', 'oclgrind');
  expect(await clwbJson(['compare', file], { env })).toMatchObject({
    exit: 0,
    devices: [{ role: 'reference' }, { buffers: [{ name: 'dst', verdict: 'identical' }] }],
  });
  expect(await clwbJson(['compare', file, '--ulp', 'few'], { env })).toMatchObject({ exit: 2 });
});

test('compare adds the simulator, and gives an element with its inputs', async () => {
  const file = writeJob(
    `kernel void k(global const int *src, global int *dst) {
      int i = get_global_id(0);
      dst[i] = src[i];
    #ifdef cl_khr_fp64
      dst[i] += i == 5;
    #endif
    }`,
    {
      buffers: {
        src: { type: 'int', shape: [8], init: { expr: '10 * i' } },
        dst: { type: 'int', shape: [2, 4] },
      },
      steps: [{ kernel: 'k', global: [8], args: ['src', 'dst'] }],
    },
  );
  const env = driverEnvironment('rusticl');
  expect(await clwbJson(['compare', file, '--simulator'], { env })).toMatchObject({
    exit: 1,
    elements: [
      {
        position: [1, 1],
        values: [{ value: '50' }, { device: 'Oclgrind Simulator', value: '51' }],
        inputs: [{ buffer: 'src', position: [5], value: '50' }],
      },
    ],
  });
  const { stdout } = await clwb(['compare', file, '--element', 'dst[0, 3]'], { env });
  expect(stdout).toMatch(/On llvmpipe.* 30\nInput src\[3\] +30/);
});

test('run --accept makes the job expect what it gave, and keeps the tolerance', async () => {
  const file = writeJob('kernel void k(global float3 *dst) { dst[0] = 0.1f; }', {
    buffers: { dst: { type: 'float3', shape: [1] } },
    steps: [{ kernel: 'k', global: [1], args: ['dst'] }],
    expect: { dst: { fill: 7, ulp: 1 } },
  });
  const env = driverEnvironment('rusticl');
  const { exit, accepted } = await clwbJson(['run', file, '--accept', 'dst'], { env });
  expect(exit).toBe(0);
  expect(JSON.parse(readFileSync(file, 'utf8')).expect).toEqual({
    dst: { file: accepted[0].file, ulp: 1 },
  });
  expect(await clwbJson(['run', file], { env })).toMatchObject({ exit: 0, problems: [] });

  const job = JSON.parse(readFileSync(file, 'utf8'));
  job.buffers.dst.shape = [2];
  writeFileSync(file, JSON.stringify(job));
  const resized = await clwbJson(['run', file, '--accept', 'dst'], { env });
  expect(resized).toMatchObject({
    exit: 0,
    accepted: [{ file: expect.stringMatching(/-2.npy$/) }],
  });
});

test.each([['check'], ['compare'], ['bench', '--max-time', '0.01']])(
  '%s gives the events and the buffers of one execution',
  async (command, ...more) => {
    const [env, cwd] = [driverEnvironment('oclgrind'), dirname(file)];
    const outputs = ['--save', `dst=${command}.bin`, '--trace', `${command}.csv`];
    const { exit, events } = await clwbJson([command, file, ...more, ...outputs], { env, cwd });
    expect(exit).toBe(0);
    expect(events.filter(({ label }) => label === 'k')).toHaveLength(1);
    const saved = readFileSync(join(cwd, `${command}.bin`));
    expect(saved).toEqual(Buffer.from(new Int32Array(8).fill(1).buffer));
    expect(readFileSync(join(cwd, `${command}.csv`), 'utf8')).toContain('NDRANGE_KERNEL');
  },
);

test('compare names a write past the end, as run does', async () => {
  const env = driverEnvironment('rusticl');
  const { problems } = await clwbJson(['compare', file, '--set', 'N=32'], { env });
  expect(problems).toContainEqual(
    expect.objectContaining({
      kind: 'out-of-bounds',
      message: expect.stringContaining('wrote 24'),
    }),
  );
});

test("--set reaches a bare source's scalar argument, and --json may come first", async () => {
  const job = writeJob('kernel void k(global float *dst, float gain) { dst[0] = gain; }', {});
  const args = ['--json', 'run', join(dirname(job), 'kernel.cl'), '--set', 'gain=1/4'];
  const { stdout } = await clwb(args, { env: driverEnvironment('oclgrind') });
  expect(JSON.parse(stdout).buffers[0].first).toEqual([0.25]);
});
