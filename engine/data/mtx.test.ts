import { expect, test } from 'vitest';
import { bufferOf, useDataFolder } from '../../testing/data';

const { load, objection, put, save } = useDataFolder();

const matrix = (kind: string, ...lines: string[]) =>
  put('a.mtx', [`%%MatrixMarket matrix ${kind}`, ...lines, ''].join('\n'));
const dense = (file: string, ...shape: number[]) =>
  load(file, bufferOf('double', ...shape), { member: 'dense' });

test('entries in any order become sorted rows, and those at one place are added', () => {
  const file = matrix(
    'coordinate real general',
    '% A note',
    '4 3 5',
    '4 1 0.1',
    '1 3 2',
    '1 1 1',
    '3 2 0',
    '1 3 .5D1',
  );
  expect(load(file, bufferOf('int', 5), { member: 'indptr' })).toEqual([0, 2, 2, 3, 4]);
  expect(load(file, bufferOf('ulong', 4), { member: 'indices' })).toEqual([0n, 2n, 1n, 0n]);
  expect(load(file, { ...bufferOf('float', 4), name: 'data' })).toEqual([
    1,
    7,
    0,
    Math.fround(0.1),
  ]);
  expect(objection(file, bufferOf('float', 4)).choices).toContainEqual({ member: 'data' });
  expect(objection(file, bufferOf('float', 5), { member: 'data' }).message).toMatch(/holds 4 of/);
});

test.each([
  ['coordinate pattern symmetric', ['2 2 2', '1 1', '2 1'], [1, 1, 1, 0]],
  ['coordinate integer symmetric', ['2 2 1', '1 2 5'], [0, 5, 5, 0]],
  ['coordinate real skew-symmetric', ['2 2 1', '2 1 3'], [0, -3, 3, 0]],
  ['coordinate complex hermitian', ['2 2 1', '2 1 3 4'], [0, 0, 3, -4, 3, 4, 0, 0]],
  ['array real general', ['2 2', '1', '2', '3', '-inf'], [1, 3, 2, -Infinity]],
  ['array real symmetric', ['2 2', '1', '2', '3'], [1, 2, 2, 3]],
  ['array real skew-symmetric', ['2 2', '4'], [0, -4, 4, 0]],
])('%s', (kind, lines, values) => {
  expect(dense(matrix(kind, ...lines), values.length)).toEqual(values);
});

test('a mark of byte order, CRLF, capitals, tabs and empty lines change nothing', () => {
  const text =
    '\uFEFF%%matrixmarket MATRIX Coordinate Real General \r\n\r\n 1\t2 1\r\n%\r\n1  2\t+1e1\r\n \r\n';
  expect(dense(put('b.mtx', text), 1, 2)).toEqual([0, 10]);
});

test.each([
  ['coordinate real general', ['2 2 1', '0 1 1'], /Line 3 .* rows count from 1 to 2/],
  ['coordinate real general', ['2 2 1', '1 3 1'], /column "3"/],
  ['coordinate real general', ['2 2 2', '1 1 1'], /declares 2 entries, but has 1/],
  ['coordinate real general', ['2 2 1', '1 1 1', '2 2 1'], /Line 4 .* more than the 1 entry/],
  ['coordinate real general', ['2 2 1', '1 1 1,5'], /a comma/],
  ['coordinate real general', ['2 2 1', '1 1'], /has 2 numbers, but an entry of this file has 3/],
  ['coordinate real general', ['2 2'], /rows, columns and entries/],
  ['coordinate real general', ['2 2 99999999999'], /passes the limit/],
  ['coordinate integer general', ['2 2 1', '1 1 0.5'], /whole number/],
  ['coordinate real symmetric', ['2 2 2', '2 1 1', '1 2 1'], /lists one half/],
  ['coordinate real symmetric', ['2 3 0'], /not square/],
  ['coordinate real skew-symmetric', ['2 2 1', '1 1 1'], /on the diagonal/],
  ['coordinate real', ['2 2 0'], /as its word 5/],
])('refuses %s %j', (kind, lines, message) => {
  expect(() => dense(matrix(kind, ...lines), 2, 2)).toThrow(message);
});

test('a saved matrix reads back', () => {
  const [buffer, values] = [bufferOf('float', 2, 3), [1, 2.5, NaN, 4, -0, Math.fround(0.1)]];
  save('c.mtx', buffer, values);
  expect(load('c.mtx', buffer)).toEqual(values);
});
