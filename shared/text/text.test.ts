import { expect, test } from 'vitest';
import { offsetAt, positionAt } from './position';
import { nearest } from './suggest';
import { decodeText } from './utf8';

test.each([
  [decodeText(Buffer.from('\uFEFFx')), 1, 1],
  ['a\r\né😀x', 2, 3],
  ['a\r\rx', 3, 1],
])('the x of %j is at %d:%d', (text, line, column) => {
  expect(positionAt(text, text.indexOf('x'))).toEqual({ line, column });
  expect(offsetAt(text, { line, column })).toBe(text.indexOf('x'));
});

test('a position past the end gives the end', () => {
  expect(offsetAt('ab\ncd', { line: 1, column: 9 })).toBe(2);
  expect(offsetAt('ab\ncd', { line: 9, column: 1 })).toBe(5);
});

test.each([
  ['golbal', 'global'],
  ['LOCAL', 'local'],
  ['kernel', undefined],
])('the name nearest to %s is %s', (typed, meant) => {
  expect(nearest(typed, ['local', 'global'])).toBe(meant);
});
