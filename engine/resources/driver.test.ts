import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { driverResources } from './driver';

const log = readFileSync('engine/logs/fixtures/nvidia/spill.log', 'utf8');
const device = { platform: 'NVIDIA CUDA', types: ['gpu'] };
const kernel = (name) => ({ name, args: [], localMemory: 1 });

test("NVIDIA's log gives the GPU and the figures, of each program's own kernel", () => {
  const second = log.replace('Used 32 registers', 'Used 128 registers, 64 bytes smem');
  const build = { log: log + second, kernels: ['plain', 'hoard', 'b.hoard'].map(kernel) };
  expect(driverResources(build, device, () => ({ groupSize: 128 }))).toMatchObject({
    hoard: { registers: 32, spillBytes: 2024, localBytes: 0, occupancy: 1, basis: 'driver' },
    'b.hoard': { registers: 128, localBytes: 64, occupancy: 0.25, limitedBy: 'registers' },
  });
});

test('a GPU that the table lacks has no occupancy, and an assumed size is said to be', () => {
  const of = (text) =>
    driverResources({ log: text, kernels: [kernel('plain')] }, device, () => ({})).plain;
  expect(of(log.replaceAll('sm_90a', 'sm_200'))).toMatchObject({ registers: 10, occupancy: null });
  expect(of(log).notes).toEqual([expect.stringMatching(/256 is assumed/)]);
});
