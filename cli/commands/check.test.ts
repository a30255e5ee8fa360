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
