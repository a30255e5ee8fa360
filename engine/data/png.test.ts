import { decode, encode, type ImageData } from 'fast-png';
import { expect, test } from 'vitest';
import { bufferOf, useDataFolder } from '../../testing/data';
import { describeFile } from './formats';

const { path, load, save, put, bytes, objection } = useDataFolder();
/** One row of two pixels. */
const picture = (channels: number, levels: number[], more: Partial<ImageData> = {}) =>
  put('p.png', encode({ width: 2, height: 1, channels, data: Uint8Array.from(levels), ...more }));
const saved = () => [...decode(bytes('o.png')).data];

test('missing channels are filled in', () => {
  const rgba = bufferOf('uchar4', 1, 2);
  expect(load(picture(3, [1, 2, 3, 4, 5, 6]), rgba)).toEqual([1, 2, 3, 255, 4, 5, 6, 255]);
  expect(describeFile({ path: path('p.png') })).toMatchObject({ type: 'uchar4', shape: [1, 2] });
  expect(load('p.png', bufferOf('uchar', 6))).toEqual([1, 2, 3, 4, 5, 6]);
  expect(load(picture(2, [7, 8, 9, 10]), rgba)).toEqual([7, 7, 7, 8, 9, 9, 9, 10]);
});

test('palettes and narrow greys are expanded', () => {
  const palette = [
    [1, 2, 3],
    [4, 5, 6],
  ];
  expect(load(picture(1, [1, 0], { palette }), bufferOf('uchar3', 1, 2))).toEqual([
    4, 5, 6, 1, 2, 3,
  ]);
  expect(load(picture(1, [0b01110000], { depth: 2 }), bufferOf('int', 1, 2))).toEqual([85, 255]);
});

test('channels are dropped only if they say nothing', () => {
  const grey = bufferOf('uchar', 1, 2);
  expect(load(picture(4, [7, 7, 7, 255, 9, 9, 9, 255]), grey)).toEqual([7, 9]);
  expect(() => load(picture(3, [7, 7, 7, 9, 9, 8]), grey)).toThrow('lose their colour');
  expect(() => load(picture(2, [7, 255, 9, 0]), grey)).toThrow('lose their transparency');
});

test('floats run from 0 to 1 unless told otherwise', () => {
  const name = picture(1, [51, 255]);
  expect(load(name, bufferOf('double', 1, 2))).toEqual([0.2, 1]);
  expect(load(name, bufferOf('double', 1, 2), { normalize: false })).toEqual([51, 255]);
  expect(() => load(name, bufferOf('char', 1, 2))).toThrow('level 255');
  expect(() => load(name, bufferOf('uchar', 2, 2))).toThrow(/1 × 2 .* is 2 × 2 of uchar/);
});

test("an image's channel order is followed both ways", () => {
  const bgra = { ...bufferOf('uchar4', 1, 2), image: { order: 'BGRA', type: 'UNORM_INT8' } };
  const values = load(picture(4, [1, 2, 3, 4, 5, 6, 7, 8]), bgra);
  expect(values).toEqual([3, 2, 1, 4, 7, 6, 5, 8]);
  save('o.png', bgra, values);
  expect(saved()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
});

test('saving says what it changed', () => {
  expect(save('o.png', bufferOf('int', 1, 2), [0, 1000]).note).toBeUndefined();
  expect(saved()).toEqual([0, 1000]);
  expect(load('o.png', bufferOf('ushort', 1, 2))).toEqual([0, 1000]);
  expect(save('o.png', bufferOf('float', 1, 2), [0.2, 1]).note).toBeUndefined();
  expect(saved()).toEqual([51, 255]);
  expect(save('o.png', bufferOf('float', 1, 3), [-2, NaN, 6]).note).toMatch(/from -2 to 6.*NaN/);
  expect(saved()).toEqual([0, 0, 65535]);
  expect(() => save('o.png', bufferOf('int', 1, 2), [-1, 0])).toThrow('from -1 to 0');
  expect(() => save('o.png', bufferOf('int', 2), [1, 0])).toThrow('height × width');
  expect(saved()).toEqual([0, 0, 65535]);
});

test('the advice on lost channels suits the buffer', () => {
  const name = picture(4, [255, 0, 0, 255, 0, 0, 255, 9]);
  expect(() => load(name, bufferOf('uchar2', 1, 2))).toThrow('lose their colour and transparency');
  expect(() => load(name, bufferOf('uchar', 1, 2, 3))).toThrow('use a last axis of 4');
  expect(load(name, bufferOf('uchar', 1, 2, 4))).toHaveLength(8);
});

test('what would be lost can be given up, and what is missing made', () => {
  const name = picture(4, [255, 0, 0, 255, 0, 0, 255, 9]);
  const read = (...buffer: Parameters<typeof bufferOf>) =>
    load(name, bufferOf(...buffer), objection(name, bufferOf(...buffer)).choices[0]);
  expect(read('uchar', 1, 2)).toEqual([76, 29]);
  expect(read('uchar2', 2)).toEqual([76, 255, 29, 255]);
  expect(read('float3', 1, 2)).toEqual([1, 0, 0, 0, 0, 1]);
  expect(read('uchar', 6)).toEqual([255, 0, 0, 0, 0, 255]);
  picture(3, [], { depth: 16, data: Uint16Array.of(65535, 0, 0, 0, 0, 65535) });
  expect(read('ushort', 2)).toEqual([19595, 7471]);
  expect(read('float', 8)).toEqual([1, 0, 0, 1, 0, 0, 1, 1]);
  expect(objection(name, bufferOf('uchar4', 2)).hints[0]).toContain(
    '65535, which ushort and float',
  );
});

test("a struct's fields are channels, in the order of their names", () => {
  const fields = ['blue', 'green', 'red'].map((name, offset) => ({
    name,
    offset,
    type: bufferOf('uchar').type,
  }));
  const bgr = bufferOf({ kind: 'struct', name: 'Pixel', size: 3, align: 1, fields }, 1, 2);
  expect(load(picture(3, [1, 2, 3, 4, 5, 6]), bgr)).toEqual([3, 2, 1, 6, 5, 4]);
  save('o.png', bgr, [3, 2, 1, 6, 5, 4]);
  expect(saved()).toEqual([1, 2, 3, 4, 5, 6]);
});

test.each([
  [
    'float4',
    [2, 1, 0.5, 1],
    [65535, 21845, 0, 65535],
    /^The colours run from 0.5 to 2, .*white\.$/,
  ],
  ['float4', [255, 0, 0, 255], [65535, 0, 0, 65535], /255 opaque/],
  ['float4', [1, 0, 0, 0], [255, 0, 0, 0], /is invisible/],
  ['float2', [1, -3], [65535, 0], /last channel is alpha/],
  ['int4', [1000, 0, 0, 255], [1000, 0, 0, 255], /nearly invisible/],
  ['float', [7], [65535], /all 7, and became white/],
  ['float', [1e-7], [0], /rounded/],
])('%s %j is saved as %j', (type, values, levels, note) => {
  expect(save('o.png', bufferOf(type, 1, 1), values).note).toMatch(note);
  expect(saved()).toEqual(levels);
});

test('a picture past the limit is refused from its header', () => {
  const file = bytes(picture(1, [1, 2]));
  file.writeUInt32BE(2 ** 30, 16);
  expect(() => load(put('p.png', file), bufferOf('uchar', 2))).toThrow('The limit for a PNG');
});
