import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { baseName, directoryOf, relativePath, resolvePath, withSuffix } from './paths';

const segments = (...extra) => fc.array(fc.constantFrom('a', 'b c', 'é.cl', ...extra));

describe.each([
  ['/', path.posix],
  ['C:\\', path.win32],
  ['\\\\server\\share\\', path.win32],
])('under %s', (root, node) => {
  const absolute = segments().map((parts) => node.join(root, ...parts));
  const check = (property) => fc.assert(property, { seed: 1 });

  test('resolves as Node does, from either separator', () =>
    check(
      fc.property(absolute, segments('.', '..'), fc.constantFrom('/', '\\'), (from, parts, sep) => {
        expect(resolvePath(from, parts.join(sep))).toBe(node.resolve(from, ...parts));
      }),
    ));

  test('a relative path leads back to its file', () =>
    check(
      fc.property(absolute, absolute, (from, to) => {
        expect(relativePath(from, to)).not.toContain('\\');
        expect(resolvePath(from, relativePath(from, to))).toBe(to);
      }),
    ));

  test('splits a path', () => {
    const file = node.join(root, 'a', 'k.cl');
    expect([directoryOf(file), baseName(file)]).toEqual([node.join(root, 'a'), 'k.cl']);
  });
});

test('a file on another drive stays absolute', () => {
  expect(relativePath('C:\\a', 'D:\\b.cl')).toBe('D:\\b.cl');
  expect(resolvePath('C:\\a', 'D:/b.cl')).toBe('D:\\b.cl');
});

test.each([
  ['/a/blur.v2.cl', '/a/blur.v2.json'],
  ['/a.d/blur', '/a.d/blur.json'],
  ['C:\\a\\.cl', 'C:\\a\\.cl.json'],
])('gives %s a new suffix', (from, to) => expect(withSuffix(from, '.json')).toBe(to));
