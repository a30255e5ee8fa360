import { expect, it } from 'vitest';
import { searchErrors } from './reference';

const codes = (text) => searchErrors(text).map(({ code }) => code);

it.each([
  ['-54', -54],
  ['0xFFFFFFCA', -54],
  ['invalid_kernel', -48],
  ['Work Group', -54],
  ['watchdog', -5],
  ['main.c:12: clSetKernelArg returned -51', -51],
  ['RuntimeError: CL_INVALID_ARG_SIZE in saxpy', -51],
  ['-77', -77],
])('puts first for %j the entry %i', (text, code) => expect(codes(text)[0]).toBe(code));

it('lists every code once for no text, and none for nonsense', () => {
  expect(codes(' ').length).toBeGreaterThan(100);
  expect(codes('').filter((code) => code === -1010)).toHaveLength(1);
  expect(codes('zzz')).toEqual([]);
});
