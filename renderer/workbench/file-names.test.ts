import { expect, test } from 'vitest';
import { isWithin, movedPath } from '../../shared/paths';
import { distinguishingFolder, isOtherText, nameError } from './file-names';

test('a rename moves what is below the folder, and no neighbour with a longer name', () => {
  expect(movedPath('/a/src/k.cl', '/a/src', '/a/lib')).toBe('/a/lib/k.cl');
  expect(movedPath('C:\\src\\k.cl', 'C:\\src', 'C:\\lib')).toBe('C:\\lib\\k.cl');
  expect(movedPath('/a/src2/k.cl', '/a/src', '/a/lib')).toBe('/a/src2/k.cl');
  expect(isWithin('/', '/a')).toBe(true);
});

test('tabs of one name are told apart by as few folders as it takes', () => {
  const all = ['/p/a/src/k.cl', '/p/b/src/k.cl', '/p/lib/k.cl', '/p/other.cl'];
  expect(all.map((path) => distinguishingFolder(path, all))).toEqual(['a/src', 'b/src', 'lib', '']);
});

test('notes and host programs are not taken for kernels', () => {
  const names = ['README.md', 'Makefile', 'in.CSV', 'k.cl', 'kernel.txt', 'k.h'];
  expect(names.filter((name) => isOtherText(`/p/${name}`))).toEqual(names.slice(0, 3));
});

test('a bad name is refused with its reason', () => {
  expect(nameError('../k.cl')).toMatch(/slash/);
  expect(nameError('.k.cl')).toMatch(/hidden/);
  expect(nameError('blur 2 µ.cl')).toBeUndefined();
});
