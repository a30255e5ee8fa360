import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf, textOf } from './text-file';

const bytes = (text) => Buffer.from(text, 'latin1');
const BOM = '\xef\xbb\xbf';

test.each([
  ['CRLF and a mark', `${BOM}a\r\nb\r\n`, 'a\nx\nb\n', `${BOM}a\r\nx\r\nb\r\n`],
  ['CR alone', 'a\rb\r', 'a\nx\nb\n', 'a\rx\rb\r'],
  ['no last line end', 'a\r\nb', 'a\r\nbc', 'a\r\nbc'],
  ['a new file', '', 'a\r\nb', 'a\r\nb'],
  ['mixed, a line changed', 'a\nb\r\nc\nd\n', 'a\nB\nc\nd\n', 'a\nB\r\nc\nd\n'],
  ['mixed, a line added', 'a\nb\r\nc\nd\r\ne\n', 'x\na\nb\nc\nd\nE\n', 'x\na\nb\r\nc\nd\r\nE\n'],
  [
    'Latin-1, another line changed',
    '// \xb5s\nint a;\n',
    '// \ufffds\nint b;\n',
    '// \xb5s\nint b;\n',
  ],
])('saves %s', (_, original, text, expected) => {
  expect(bytesOf(text, bytes(original)).toString('latin1')).toBe(expected);
});

test('will not guess how to write a character into a file of unknown encoding', () => {
  const original = bytes('// \xb5s\r\n');
  expect(bytesOf('// \ufffds!\r\n', original)).toBeUndefined();
  expect(bytesOf('// \ufffds\r\n// é\r\n', original)).toBeUndefined();
  expect(bytesOf('// µs\r\n', original, true).toString()).toBe('// µs\r\n');
});

const fileOf = (...pieces) =>
  fc
    .tuple(fc.constantFrom('', BOM), fc.array(fc.constantFrom(...pieces), { size: 'medium' }))
    .map(([mark, rest]) => bytes(mark + rest.join('')));
const UTF8 = ['a', '}', '\n', '\r\n', '\r', '\xc2\xb5'];

test('an unchanged text gives the same bytes back', () => {
  const same = (file) => void expect(bytesOf(textOf(file), file)).toEqual(file);
  fc.assert(fc.property(fileOf(...UTF8, '\xb5', '\xe2\x82', '\xf0'), same), { seed: 1 });
});

test('what is saved reads back with the same lines', () => {
  const lines = (text) => text.split(/\r?\n/);
  const readsBack = (file, other) => {
    expect(lines(textOf(bytesOf(textOf(other), file)))).toEqual(lines(textOf(other)));
  };
  fc.assert(fc.property(fileOf(...UTF8), fileOf(...UTF8), readsBack), { seed: 1 });
});
