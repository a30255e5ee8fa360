import { expect, test } from 'vitest';
import { findGpu, GPUS, vendorOf } from './gpus';
import { occupancyBySize, occupancyOf, occupancyText } from './occupancy';

const KIB = 1024;

test.each([
  ['sm_90a', { registers: 32 }, 256, 64, 'nothing'],
  ['sm_90', { registers: 33 }, 256, 48, 'registers'],
  ['sm_90', { registers: 32 }, 32, 32, 'work-group size'],
  ['sm_90', { registers: 32 }, 768, 48, 'work-group size'],
  ['sm_90', { registers: 32, localBytes: 45 * KIB }, 128, 16, 'local memory'],
  ['sm_90', { registers: 128, localBytes: 48 * KIB }, 128, 16, 'registers and local memory'],
  ['sm_90', { registers: 72 }, 1024, 0, 'registers'],
  ['sm_90', { registers: 16, localBytes: 49 * KIB }, 64, 0, 'local memory'],
  ['sm_86', { registers: 16 }, 1024, 32, 'work-group size'],
  ['gfx90a', { registers: 65 }, 256, 28, 'registers'],
  ['gfx906', { registers: 24, scalarRegisters: 90 }, 256, 32, 'registers'],
  ['gfx906', { registers: 24 }, 64, 40, 'nothing'],
  ['gfx906', { registers: 24 }, 128, 32, 'work-group size'],
  ['gfx1100', { registers: 97 }, 128, 48, 'registers'],
  ['dg2', { registers: 128, lanes: 16, localBytes: 33 * KIB }, 256, 32, 'local memory'],
  ['dg2', { registers: 128, lanes: 32, barrier: true }, 32, 32, 'work-group size'],
  ['pvc', { registers: 256, lanes: 16, barrier: false }, 256, 32, 'registers'],
])('%s with %j at %i holds %i waves', (name, use, size, waves, limitedBy) => {
  const found = occupancyOf(findGpu(name), { localBytes: 0, ...use }, size);
  expect(found).toMatchObject({ waves, limitedBy });
});

test('each GPU is full with a small kernel at some size, and never more than full', () => {
  for (const gpu of GPUS) {
    const shares = occupancyBySize(gpu, { registers: 8, localBytes: 0, barrier: false });
    expect([gpu.name, Math.max(...shares.map((one) => one.occupancy))]).toEqual([gpu.name, 1]);
    expect(vendorOf(gpu.name)).toBe(gpu.vendor);
  }
});

test('the words say what limits it, or that it does not fit', () => {
  const at = (size) => occupancyOf(findGpu('sm_80'), { registers: 128, localBytes: 0 }, size);
  expect(occupancyText(at(256))).toBe('25% at 256 work-items, limited by registers');
  expect(occupancyText(at(1024))).toMatch(/does not fit, because of its registers$/);
});
