import { expect, test } from 'vitest';
import { findIn, replaceIn, taken } from './match';

const query = (text: string, options = {}) => ({
  text,
  matchCase: false,
  wholeWord: false,
  regex: false,
  ...options,
});
const TEXT = 'f(x) F(xs)\r\n\r\n// 😀 f(x_1)';

test.each([
  [query('f(x'), ['1:1', '1:6', '3:6']],
  [query('f(x', { matchCase: true }), ['1:1', '3:6']],
  [query('(x', { wholeWord: true }), ['1:2']],
  [query('xs|x', { regex: true, wholeWord: true }), ['1:3', '1:8']],
  [query('\\)$', { regex: true }), ['1:10', '3:11']],
  [query('q*', { regex: true }), []],
])('%o is found at %o', (asked, places) => {
  expect(findIn(TEXT, asked, 9).map(({ line, column }) => `${line}:${column}`)).toEqual(places);
});

test('a broken expression is refused, also where Whole Word would balance it', () => {
  expect(() => findIn('', query('a)(b', { regex: true, wholeWord: true }), 1)).toThrow('Invalid');
});

test('a replacement keeps line ends, and $ is special only with a regular expression', () => {
  expect(replaceIn(TEXT, query('f('), '$&$1')).toBe('$&$1x) $&$1xs)\r\n\r\n// 😀 $&$1x_1)');
  expect(replaceIn('ab\r\nb', query('(a)?b|c*', { regex: true }), '[$1$&$$$2]')).toBe(
    '[aab$$2]\r\n[b$$2]',
  );
});

test.each([
  ['', 'a.cl b.h src/c.cl lib/src/d.h'],
  ['*.cl', 'a.cl src/c.cl'],
  ['src/', 'src/c.cl lib/src/d.h'],
  ['./src', 'src/c.cl'],
  ['*.{cl,h}, !src', 'a.cl b.h'],
  ['!*.h,', 'a.cl src/c.cl'],
])('the globs "%s" take %s', (globs, wanted) => {
  const paths = ['a.cl', 'b.h', 'src/c.cl', 'lib/src/d.h'];
  const marks = taken(paths, globs);
  expect(paths.filter((_, i) => marks[i]).join(' ')).toBe(wanted);
});
