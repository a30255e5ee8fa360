import { expect, test } from 'vitest';
import { listFrom, numericOf, textOf } from './fields';

test('typed numbers that a double would change stay text', () => {
  const typed = [' 1.5e3 ', '9007199254740993', '-0', 'N'];
  expect(typed.map(numericOf)).toEqual([1500, '9007199254740993', '-0', 'N']);
});

test.each([
  ['H, max(W, 2)', ['H', 'max(W, 2)']],
  ['3 × 4', [3, 4]],
  ['[1; 2;]', [1, 2]],
  [' 1  -2\t3e2', [1, -2, 300]],
  ['N - 1', ['N - 1']],
  ['[{ "x": 1 }]', [{ x: 1 }]],
  [`${'1  '.repeat(60)}x`, [`${'1  '.repeat(60)}x`]],
])('reads list %#, and its own text of it', (typed, list) => {
  expect(listFrom(typed)).toEqual(list);
  expect(listFrom(textOf(list))).toEqual(list);
});
