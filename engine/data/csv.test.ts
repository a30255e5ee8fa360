import { expect, test } from 'vitest';
import { BODY, bufferOf, useDataFolder } from '../../testing/data';
import { describeFile } from './formats';

const { path, load, save, put, bytes } = useDataFolder();
const read = (text: string, buffer = bufferOf('double', 2, 2), options = {}) =>
  load(put('t.csv', text), buffer, options);

test.each(
  Object.entries({
    clean: '1.5,2\n-3,4000.25\n',
    'no last line end': '1.5,2\n-3,4000.25',
    'BOM and CRLF': '\uFEFF1.5,2\r\n-3,4000.25\r\n',
    CR: '1.5,2\r-3,4000.25\r',
    header: 'a,b\n1.5,2\n-3,4000.25\n',
    'header on two lines': '"a\n(mm)",b\n1.5,2\n-3,4000.25\n',
    titles: 'Run 7, second try\nYear,2024,,\n\na,b\n1.5,2\n-3,4000.25\n',
    comments: '# a,b\n1.5,2\n# more\n-3,4000.25\n',
    'empty rows': '\n1.5,2\n,\n\n  \n-3,4000.25\n,\n',
    'empty columns': ',a,b,\n,1.5,2,\n,-3,4000.25,\n',
    quotes: '"1.5","2"\n"-3","4,000.25"\n',
    spaces: ' 1.5 , +2\n−3, 4.00025E3\n',
    tabs: 'a\tb\n1.5\t2\n-3\t4000.25\n',
    bars: '1.5|2\n-3|4000.25\n',
    aligned: '  1.5        2\n   -3  4000.25\n',
    'decimal comma': 'a;b\n1,5;2\n-3;4.000,25\n',
    'decimal comma and spaces': '1,5 2,0\n-3,0 4000,25\n',
    'quoted decimal comma': '"1,5",2\n-3,"4000,25"\n',
    declared: 'sep=;\n1.5;2\n-3;4000.25\n',
    labels: 'name,a,b,remark\nsun,1.5,2,checked\nmoon,-3,4000.25,\n',
    'index column': ',a,b\n0,1.5,2\n1,-3,4000.25\n',
    'numbered columns': ',0,1\n0,1.5,2\n1,-3,4000.25\n',
    'units row': 'a,b\n-,kg\n1.5,2\n-3,4000.25\n',
    'Fortran exponents': ' 1.5D+00 0.2d1\n-3.0Q0 0.400025+004\n',
    'Fortran widths': ' 0.15E+01 0.20E+01\n-0.30E+01 0.400025E+04\n',
    'one decimal comma and spaces': '1,5 2\n-3 4000,25\n',
    'long comments': `${'# note\n'.repeat(300)}1.5,2\n-3,4000.25\n`,
    'labels like Fortran': 'id,a,b\n1D66,1.5,2\n2XYZ,-3,4000.25\n',
    'filtered index': ',a,b\n7,1.5,2\n3,-3,4000.25\n',
    'index saved twice': 'Unnamed: 0,a,b\n0,1.5,2\n1,-3,4000.25\n',
    "R's row names": '"a" "b"\n"1" 1.5 2\n"2" -3 4000.25\n',
    'a printed data frame': '     a        b\n0  1.5        2\n1   -3  4000.25\n',
    'one column': 'value\n1.5\n2\n-3\n4000.25\n',
  }),
)('%s', (_, text) => {
  expect(read(text)).toEqual([1.5, 2, -3, 4000.25]);
});

test.each([
  ['1,2\n3,x\n', 'Line 2 of t.csv has "x" in column 2, which is not a number'],
  ['1,2,x\n4,5,6\n7,8,9\n', 'Line 1 of t.csv has "x" in column 3'],
  ['a,b\n,2\n3,4\n', 'Line 2 of t.csv has nothing in column 1 ("a")'],
  ['1,2\n#N/A,4\n', 'Line 2 of t.csv has "#N/A"'],
  ['1,2\n3\n4,5\n', 'Line 2 of t.csv has 1 cell, but the table has 2'],
  ['1,234;2\n3;4\n', '"1,234" in column 1, which can be read in two ways'],
  ['1.234;2\n3;4\n', 'can be read in two ways'],
  ['1,5;2\n3.5;4\n', 'not a number with the table\'s decimal mark, ","'],
  ['1,2\n"3,4\n', 'Line 2 of t.csv opens a quote'],
  ['1,2\n3,4\n5,6\n', 't.csv holds 3 × 2 (3 rows from line 1), but buffer b is 2 × 2 of double'],
  ['1,x\n3,4\n', 'Line 1 of t.csv has "x" in column 2, which is not a number'],
  ['a,b\n1,x\n3,4\n', 'Line 2 of t.csv has "x" in column 2 ("b"), which is not a number'],
  ['1.5.2\n2\n3\n4\n', 'Line 1 of t.csv was passed over, since it has "1.5.2" in column 1'],
  ['1,2\n3,1e999\n', '"1e999" in column 2, which is too large'],
  ['a,b\n', 'no row of numbers'],
  ['1\0,\0', 'not UTF-8'],
])('%j is refused', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('options settle what the file leaves open', () => {
  const pair = bufferOf('double', 2);
  expect(read('1,234;5\n', pair, { decimal: ',' })).toEqual([1.234, 5]);
  expect(read('1,234;5\n', pair, { decimal: '.' })).toEqual([1234, 5]);
  expect(() => read('1,5\n2,5\n', pair)).toThrow(
    expect.objectContaining({
      problems: [
        expect.objectContaining({
          hints: expect.arrayContaining([expect.stringContaining('"decimal"')]),
        }),
      ],
    }),
  );
  expect(read('1,5\n2,5\n', pair, { decimal: ',' })).toEqual([1.5, 2.5]);
  expect(read('0,1\n7,8\n', pair, { skip: 1 })).toEqual([7, 8]);
  expect(read('7:8\n', pair, { separator: ':' })).toEqual([7, 8]);
  expect(read('Name,X,Y\nsun,1,2\n', pair, { columns: ['y', 2] })).toEqual([2, 1]);
  expect(() => read('width\n1\n', pair, { columns: ['widht'] })).toThrow('Did you mean "width"');
});

test('integers keep every digit or are refused', () => {
  expect(read('18446744073709551615,1.2e19,0xFF,9007199254740993.0', bufferOf('ulong', 4))).toEqual(
    [2n ** 64n - 1n, 12n * 10n ** 18n, 255n, 2n ** 53n + 1n],
  );
  expect(() => read('1\n256\n', bufferOf('uchar', 2))).toThrow(/Line 2 .* range of uchar/);
  expect(() => read('1.5\n', bufferOf('int', 1))).toThrow('not a whole number');
  expect(() => read('1e39\n', bufferOf('float', 1))).toThrow('too large for float');
});

test('a header matches the fields of a struct in any order and letter case', () => {
  const body = bufferOf(BODY, 1);
  expect(read('Mass,TAG,pos.x,pos.y,pos.z\n0.1,7,1,2,3\n', body)).toEqual([7, 1, 2, 3, 0.1]);
  expect(read('tag,x,y,z,m\n7,1,2,3,0.1\n', body)).toEqual([7, 1, 2, 3, 0.1]);
  expect(() => read('mass,x,y,z,id\n1,1,2,3,7\n', body)).toThrow('Use the same names');
});

test('lines that cross a block keep their numbers', () => {
  const text = `${'12345\r\n'.repeat(320000)}x\r\n`;
  expect(() => read(text, bufferOf('int', 320001))).toThrow('Line 320001 of');
});

test('a table is described, and written in its rows', () => {
  expect(describeFile({ path: path(put('d.csv', 'a;b\n1;2,5\n3;4\n5;6\n')) })).toMatchObject({
    type: 'float',
    shape: [3, 2],
    columns: ['a', 'b'],
  });
  save('m.tsv', bufferOf('float', 2, 2), [0.1, NaN, -Infinity, -0]);
  expect(String(bytes('m.tsv'))).toBe('0.1\tnan\n-inf\t-0\n');
  save('s.csv', bufferOf(BODY, 1), [7, 1, 2, 3, 0.1]);
  expect(String(bytes('s.csv'))).toBe('tag,pos.x,pos.y,pos.z,mass\n7,1,2,3,0.1\n');
});
