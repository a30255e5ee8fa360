import { expect, test } from 'vitest';
import { volumeOf } from '../sizes';
import { followLink, likelyLink, ownLink, possibleLinks } from './links';

const buffer = (shape, type = { kind: 'scalar' }) => ({ type, shape, length: volumeOf(shape) });

test.each([
  [[4, 6], [4, 6], 'position', 15, 15],
  [[1, 24], [24], 'position', 15, 15],
  [[5, 6, 3], [5, 6], 'position', 15, 45],
  [[24], [4, 6], 'index', 15, 15],
  [[5, 6, 3], [30], 'index', 7, 21],
  [[90], [5, 6, 3], 'index', 47, 47],
  [[6, 4], [4, 6], 'transposed', 2 * 6 + 3, 3 * 4 + 2],
  [[30, 51], [60, 101], 'scaled', 59 * 101 + 100, 29 * 51 + 50],
])('%j lies over %j by %s', (shape, leading, kind, index, expected) => {
  const [own, leader] = [buffer(shape), buffer(leading)];
  const link = likelyLink(own, leader);
  expect(link.kind).toBe(kind);
  expect(followLink(index, ownLink(leader), link)).toBe(expected);
});

test.each([
  ['a histogram', [256], [1024]],
  ['a filter', [4, 4], [32, 32]],
  ['a border', [66, 66], [64, 64]],
  ['another cut of the same length', [2, 12], [4, 6]],
])('%s is not linked unless the user says', (_, shape, leading) => {
  expect(likelyLink(buffer(shape), buffer(leading))).toBeUndefined();
  expect(possibleLinks(buffer(shape), buffer(leading))).not.toEqual([]);
});

test('a square can be linked as its transpose', () => {
  const square = buffer([8, 8]);
  const [plain, turned] = possibleLinks(square, square);
  expect(followLink(8 + 5, plain, turned)).toBe(5 * 8 + 1);
  expect(followLink(8 + 5, turned, turned)).toBe(8 + 5);
});
