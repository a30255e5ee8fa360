import { expect, test } from 'vitest';
import { FileAccess } from './access';

const access = new FileAccess();
access.grant('/home/me/.config/work/blur.cl');
access.grantSource('/home/me/common/math.h');
access.grantSource('/home/me/notes.txt');

test.each([
  '/home/me/.config/work/blur.cl',
  '/home/me/.config/work/blur.clwb.json',
  '/home/me/.config/work/include/a.h',
  '/home/me/common/math.h',
])('allows %s', (path) => {
  expect(() => access.check(path)).not.toThrow();
});

test.each([
  '/home/me/.config/work/../other.cl',
  '/home/me/.config/workshop/a.cl',
  '/home/me/.config/work/.git/config',
  '/home/me/common/other.h',
  '/home/me/notes.txt',
  'blur.cl',
])('refuses %s', (path) => {
  expect(() => access.check(path)).toThrow(`${path} is outside`);
});

test('a data file may be watched in any folder that is not hidden, but not read', () => {
  const paths = ['/data/x.csv', '/data/x.key', '/home/me/.ssh/x.csv', 'x.csv'];
  expect(paths.map((path) => access.mayWatch(path))).toEqual([true, false, false, false]);
  expect(access.allows('/data/x.csv')).toBe(false);
});
