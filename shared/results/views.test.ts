import fc from 'fast-check';
import { expect, it } from 'vitest';
import { builtinType } from '../types/builtin';
import { areaOf, confined, placeAt, zoomed } from './camera';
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

it('keeps what is under the pointer in place while zooming', () => {
  const [camera, view, pointer] = [
    { x: 50, y: 50, scale: 2 },
    { width: 200, height: 100 },
    { x: 20, y: 90 },
  ];
  expect(placeAt(zoomed(camera, view, 4, pointer), view, pointer)).toEqual(
    placeAt(camera, view, pointer),
  );
});

it('asks for an area that covers the view', () => {
  const size = (max) =>
    fc.record({ width: fc.integer({ min: 1, max }), height: fc.integer({ min: 1, max }) });
  const cameras = fc.record({
    x: fc.nat(1e5),
    y: fc.nat(1e5),
    scale: fc.integer({ min: -12, max: 8 }).map((n) => 1.9 ** n),
  });
  const covers = fc.property(size(1e5), size(4000), cameras, (sheet, view, wanted) => {
    const camera = confined(wanted, sheet, view);
    const { x, y, step, columns, rows } = areaOf(camera, view, { ...sheet, group: 1 }, 0);
    const near = placeAt(camera, view, { x: 0.01, y: 0.01 });
    const far = placeAt(camera, view, { x: view.width - 0.01, y: view.height - 0.01 });
    expect(x).toBeLessThanOrEqual(Math.max(0, near.x));
    expect(y).toBeLessThanOrEqual(Math.max(0, near.y));
    expect(x + columns * step).toBeGreaterThanOrEqual(Math.min(sheet.width, far.x));
    expect(y + rows * step).toBeGreaterThanOrEqual(Math.min(sheet.height, far.y));
  });
  fc.assert(covers, { seed: 4, numRuns: 300 });
});
