import { expect, it } from 'vitest';
import { DEVICE_PROPERTIES } from './properties';
import { sheetOf } from './sheet';

const a = {
  CL_DEVICE_GLOBAL_MEM_SIZE: 2 ** 32,
  CL_DEVICE_IMAGE_SUPPORT: false,
  CL_DEVICE_EXTENSIONS: ['cl_khr_icd', 'cl_khr_fp64'],
};
const b = { ...a, CL_DEVICE_WARP_SIZE_NV: 32, CL_DEVICE_EXTENSIONS: ['cl_khr_icd'] };
const cells = (...args) =>
  Object.fromEntries(sheetOf(...args).flatMap(({ rows }) => rows.map((r) => [r.label, r.cells])));

it('shows sizes with units, and only what was answered', () => {
  expect(cells([a])).toEqual({
    'Global memory': ['4.00 GiB (4,294,967,296 bytes)'],
    Images: ['No'],
    Extensions: [['cl_khr_icd', 'cl_khr_fp64']],
  });
});

it('searches names and values, down to the items of a list', () => {
  expect(cells([a], { search: 'FP64' })).toEqual({ Extensions: [['cl_khr_fp64']] });
  expect(Object.keys(cells([a], { search: ' mem_size  global' }))).toEqual(['Global memory']);
  expect(sheetOf([a], { search: 'nothing' })).toEqual([]);
});

it('keeps only the differences', () => {
  expect(cells([a, b], { differencesOnly: true })).toEqual({
    'Warp size': [undefined, '32'],
    Extensions: [['cl_khr_fp64'], []],
  });
});

it.each([
  ['CL_DEVICE_TYPE', BigUint64Array.of(0x104n), ['CL_DEVICE_TYPE_GPU', '0x100']],
  ['CL_DEVICE_LOCAL_MEM_TYPE', Uint32Array.of(9), '0x9'],
  ['CL_DEVICE_PCI_BUS_INFO_KHR', Uint32Array.of(0, 0x3b, 2, 1), '0000:3b:02.1'],
  ['CL_DEVICE_UUID_KHR', new Uint8Array(16).fill(10), '0a0a0a0a-0a0a-0a0a-0a0a-0a0a0a0a0a0a'],
])('decodes %s', (name, data, expected) => {
  expect(DEVICE_PROPERTIES[name][1].decode(new Uint8Array(data.buffer))).toEqual(expected);
});
