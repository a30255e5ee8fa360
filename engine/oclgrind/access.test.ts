import { expect, test } from 'vitest';
import { accessedName } from './access';

// `@` stands before the character that Oclgrind points at.
test.each([
  ['  a[b[i]] @= 1;', 'a[b[i]]', true],
  ['x = a[@b[i]];', 'b[i]', true],
  ['/* 😀 */ tile [y] [x] @+= 1;', 'tile [y] [x]', false],
  ['m = body[i].@mass * 2;', 'body[i].mass', false],
  ['n[i]@++;', 'n[i]', true],
  ['@atomic_inc(&bins[v]);', 'bins[v]', true],
  ['@write_imagef(dst, at, 0);', 'dst', false],
])('in %s the access is %s', (marked, access, plain) => {
  const characters = [...marked.replace('@', '')];
  const found = accessedName(characters.join(''), [...marked].indexOf('@') + 1);
  expect(found).toMatchObject({ name: /\w+/.exec(access)[0], plain });
  expect(characters.slice(found.span.column - 1, found.span.endColumn - 1).join('')).toBe(access);
});

test('a bare pointer has no name', () => {
  expect(accessedName('*p = 1;', 4)).toBeUndefined();
});
