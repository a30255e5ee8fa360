import { expect, it } from 'vitest';
import { coordinatesOf, parsePosition } from './position';

it('gives row-major coordinates, past 32 bits too', () => {
  expect(coordinatesOf(23, [2, 3, 4])).toEqual([1, 2, 3]);
  expect(coordinatesOf(2 ** 33 + 5, [2 ** 20, 2 ** 14])).toEqual([2 ** 19, 5]);
});

it.each([
  [' 42 ', [100], 42],
  ['0x10', [100], 16],
  ['1e3', [2000], 1000],
  ['1_000', [2000], 1000],
  ['1,000', [2000], 1000],
  ['1,000', [10, 200], 1000],
  ['1,100', [10, 200], 300],
  ['3, 17', [10, 20], 77],
  ['[3][17]', [10, 20], 77],
  ['77', [10, 20], 77],
])('reads %j in %j', (text, shape, index) => expect(parsePosition(text, shape)).toBe(index));

it.each([
  ['100', [100], 'The last index is 99.'],
  ['-1', [100], 'Give an index from 0.'],
  ['1.5', [100], 'Give an index'],
  ['1, 2, 3', [4, 4], 'or 2 coordinates'],
  ['0, 4', [4, 4], '[0, 4] is outside 4 × 4.'],
])('refuses %j in %j', (text, shape, message) =>
  expect(() => parsePosition(text, shape)).toThrow(message),
);
