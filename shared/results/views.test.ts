import { expect, it } from 'vitest';
import { builtinType } from '../types/builtin';
import { cellOf, channelsOf, defaultView, indexAt, sheetOf } from './views';

const buffer = (type, shape, more = {}) => ({
  type: builtinType(type),
  shape,
  length: shape.reduce((a, b) => a * b),
  ...more,
});

it.each([
  ['float', [4096], 'table'],
  ['float', [8, 8], 'grid'],
  ['float', [1000, 3], 'grid'],
  ['float', [512, 512], 'heat'],
  ['int', [64, 64, 64], 'heat'],
  ['uchar', [480, 640], 'image'],
  ['uchar', [480, 640, 3], 'image'],
  ['float4', [480, 640], 'image'],
  ['int2', [480, 640], 'table'],
  ['float8', [480, 640], 'table'],
])('opens %s%j as %s', (type, shape, view) => {
  expect(defaultView(buffer(type, shape))).toBe(view);
});

it("finds red, green, blue and alpha by an image's channel order", () => {
  const channels = (order) => channelsOf(buffer('uchar4', [2, 2], { image: { order } }));
  expect(channels('sBGRA')).toEqual([2, 1, 0, 3]);
  expect(channels('ARGB')).toEqual([1, 2, 3, 0]);
});

it('lays a buffer out in slices, with a last axis of channels only in the image', () => {
  const video = buffer('uchar', [5, 48, 64, 3]);
  const sheet = sheetOf(video, 'image');
  expect(sheet).toEqual({ slices: 5, height: 48, width: 64, group: 3 });
  expect(cellOf(indexAt(sheet, 4, 7, 9) + 2, sheet)).toEqual({ slice: 4, y: 7, x: 9 });
  expect(sheetOf(video, 'heat')).toEqual({ slices: 240, height: 64, width: 3, group: 1 });
  expect(sheetOf(buffer('int', [2048]), 'heat')).toMatchObject({ width: 64, height: 32 });
});
