import { expect, test } from 'vitest';
import { bufferOf, useDataFolder } from '../../testing/data';

const { load, put, objection } = useDataFolder();
const FLOAT = bufferOf('float').type;
const structOf = (...names: string[]) =>
  bufferOf(
    {
      kind: 'struct',
      name: 'P',
      size: 4 * names.length,
      align: 4,
      fields: names.map((name, i) => ({ name, offset: 4 * i, type: FLOAT })),
    },
    2,
  );
const [PARTICLES, PAIR] = [structOf('mass', 'id'), bufferOf('float', 2)];
const table = (text: string | Buffer) => put('t.csv', text);

test.each([
  'id,mass\n-,kg',
  'id,mass\n,kg',
  'id,mass\n,',
  'id,mass\n1,kg',
  'id,mass\n[1],[10^3 kg]',
  'id,mass\nnumber,stones\nint,float',
  'Run 7, second try\nid,mass\n\n-,kg',
  'id,mass\n# -,kg',
  'id,mass\n--,----',
  '# id,mass\n# -,kg',
  '# id mass\n# made by hand',
  '# Columns: id mass',
  '#id,mass',
  'id mass',
  'id;mass\n-;kg',
  'id\tmass',
  'ID (-),Mass [kg]',
  'id,mass / kg',
  'particle_id,totalMass',
  '"particle id","mass, in kg"',
])('the fields are found under %j', (head) => {
  expect(load(table(`${head}\n1,20\n2,40\n`), PARTICLES)).toEqual([20, 1, 40, 2]);
});

test.each([
  'time (s)  x  y',
  'time (s) x y',
  'time [s] x [m] y [m]',
  'wall time  x  y',
  '"wall time" x y',
  't x y\ns m m',
  't x y\n--- --- ---',
  '# time (s) x y',
  '# t,x,y',
  't,x,y',
  'The second run\nt x y',
])('x is the second column under %j', (head) => {
  expect(load(table(`${head}\n0  1  2\n1  3  4\n`), PAIR, { columns: ['x'] })).toEqual([1, 3]);
});

test('a title with a word for each column is no header', () => {
  expect(load(table('id list\n1,20\n2,40\n'), PARTICLES)).toEqual([1, 20, 2, 40]);
  for (const rows of ['1,2,3\n', 'a b c\n1 2 3\n'])
    expect(load(table(`# made by x\n${rows}`), bufferOf('float3', 1))).toEqual([1, 2, 3]);
});

test('a unit that is also a name does not take its place', () => {
  expect(load(table('x,m\nm,kg\n1,20\n2,40\n'), PAIR, { columns: ['m'] })).toEqual([20, 40]);
  expect(load(table('m,s\nkg,m\n1,20\n2,40\n'), PAIR, { columns: ['m'] })).toEqual([1, 2]);
});

test('names that differ only in case, or in their unit, are told apart as written', () => {
  const name = table('t,T,v (m/s),v (mph)\n1,2,3,4\n5,6,7,8\n');
  expect(load(name, PAIR, { columns: ['T'] })).toEqual([2, 6]);
  expect(load(name, PAIR, { columns: ['v (mph)'] })).toEqual([4, 8]);
  expect(load(table('T,t\n1,2\n3,4\n'), structOf('t', 'T'))).toEqual([2, 1, 4, 3]);
});

test.each([
  ['x,x,y', 'x'],
  ['Mass,MASS,y', 'mass'],
  ['T (K),T (C),y', 'T'],
])('%s has no one column %s', (head, column) => {
  const found = objection(table(`${head}\n1,2,3\n4,5,6\n`), PAIR, { columns: [column] });
  expect(found).toMatchObject({ severity: 'error', message: expect.stringContaining('ambiguous') });
  expect(found.choices).toEqual([{ 'columns.0': 1 }, { 'columns.0': 2 }]);
});

test.each([
  ['wall time x y\n0 1 2\n1 3 4\n', 'error', 'has 4 words, more than the 3 cells of a row'],
  ['x,y\n0,1,2\n1,3,4\n', 'error', 'has 2 cells, fewer than the 3 cells of a row'],
  ['time, s,x,y\n0,1,2\n1,3,4\n', 'warning', 'has 4 cells, but no row has over 3'],
  ['t x y\n0 1 2\n1   4\n', /./, /Line 3 of t.csv has 2 cells|more than/],
  [
    't,x,y\n0,1,2\n1,3,4\n1,000,3,4\n',
    'warning',
    'Line 4 of t.csv has 4 cells, but the header has 3',
  ],
])('x is in doubt in %j', (text, severity, message) => {
  const rows = text.split('\n').length - 2;
  const found = objection(table(text), bufferOf('float', rows), { columns: ['x'] });
  expect([found.severity, found.message]).toEqual([
    expect.stringMatching(severity),
    expect.stringMatching(message),
  ]);
});

test.each([
  ['particle id total mass\n1 20\n2 40\n', 'error', 'names the fields of P in another order'],
  ['particle_id,weight\n1,20\n2,40\n', 'error', 'Use the same names'],
  ['mass,id\nNA,NA\n1,20\n2,40\n', 'warning', 'Line 2 of t.csv was passed over'],
  ['5,x\n1,20\n2,40\n', 'warning', 'it has "x" in column 2'],
  ['name,mass,id\nsun,1,20\nTotal,1,20\n', 'warning', 'Line 3 of t.csv was read as data'],
])('the particles are in doubt in %j', (text, severity, message) => {
  expect(objection(table(text), PARTICLES)).toMatchObject({
    severity,
    message: expect.stringContaining(message),
  });
});

test('columns that a struct has no field for, or in another order, can be sorted out', () => {
  const name = table('id,t,mass\n1,0,20\n2,0,40\n');
  expect(load(name, PARTICLES, objection(name, PARTICLES).choices[0])).toEqual([20, 1, 40, 2]);
  const listed = objection(name, PARTICLES, { columns: ['id', 'mass'] });
  expect(load(name, PARTICLES, listed.choices[0])).toEqual([20, 1, 40, 2]);
});

test('names that say nothing of the fields leave the order as it is', () => {
  expect(load(table('x1,y1,x2,y2\n1,2,3,4\n'), bufferOf('float4', 1))).toEqual([1, 2, 3, 4]);
  expect(load(table('a1,a2\n1,2\n3,4\n'), structOf('a_0', 'a_1'))).toEqual([1, 2, 3, 4]);
  expect(load(table('Results of the run\n1 2\n3 4\n'), PARTICLES)).toEqual([1, 2, 3, 4]);
});

test('a first column that may be an index counts if the buffer has room for it', () => {
  expect(load(table(',a,b\n10,1,2\n30,3,4\n'), bufferOf('float', 2, 3))).toEqual([
    10, 1, 2, 30, 3, 4,
  ]);
});

test('several columns for a list ask which', () => {
  const name = table('t,v\n0,5\n1,6\n');
  expect(objection(name, PAIR).choices).toEqual([{ columns: ['t'] }, { columns: ['v'] }]);
  expect(objection(name, bufferOf('float', 4))).toMatchObject({
    severity: 'error',
    choices: [{ columns: ['t'], length: 2 }, { columns: ['v'], length: 2 }, { columns: [1, 2] }],
  });
  expect(objection(table('0,5\n1,6\n'), bufferOf('float', 4)).severity).toBe('warning');
  expect(objection(table('x,y,z\n1,2,3\n4,5,6\n'), bufferOf('float', 6)).severity).toBe('warning');
  expect(load(table('1,2,3\n4,5,6\n'), bufferOf('float', 6))).toEqual([1, 2, 3, 4, 5, 6]);
  expect(load(table('Re,Im\n0,5\n1,6\n'), bufferOf('float', 4))).toEqual([0, 5, 1, 6]);
  const column = objection(table('t,v\n0,5\n1,6\n'), bufferOf('float', 4, 1));
  expect(column.choices).toEqual([{ columns: [1, 2] }]);
});

test('a table that is not UTF-8 is refused only where that changes a name or a number', () => {
  const latin = (text: string) => table(Buffer.from(text, 'latin1'));
  expect(load(latin('id,mass (µg)\n1,20\n2,40\n'), PARTICLES)).toEqual([20, 1, 40, 2]);
  const name = latin('höhe,größe\n1,20\n2,40\n');
  expect(load(name, PAIR, { columns: [2] })).toEqual([20, 40]);
  expect(() => load(name, PAIR, { columns: ['größe'] })).toThrow('as UTF-8');
  expect(() => load(name, structOf('größe', 'höhe'))).toThrow('as UTF-8');
  expect(() => load(latin('1\n2\xa0000\n'), PAIR)).toThrow('as UTF-8');
});

test.each([
  ['commas', (i: number) => `${i}.5`, ','],
  ['quotes', (i: number) => `"${i}.5"`, ','],
  ['decimal commas', (i: number) => `${i},5`, ' '],
])('one row of 80,000 cells with %s is read', (_, cell, separator) => {
  const row = Array.from({ length: 80000 }, (_, i) => cell(i)).join(separator);
  expect(load(table(row), bufferOf('float', 80000)).at(-1)).toBe(79999.5);
});
