import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { evaluate } from '../../../shared/expression/compile';
import { applyJobEdits } from '../../../shared/job/edit';
import { paramScope } from '../../../shared/job/params';
import { problemsOf, type Problem } from '../../../shared/problem';
import { builtinType } from '../../../shared/types/builtin';
import { BODY, bufferOf, useDataFolder } from '../../../testing/data';
import { measureData, sampleData, tryData } from './worker/methods';

const data = useDataFolder();
const bytes = (...arrays: ArrayBufferView[]) =>
  Buffer.concat(arrays.map(({ buffer }) => Buffer.from(buffer)));
const floats = (...values: number[]) => bytes(Float32Array.from(values));

/** `buffer` is such as `float 2,3`. Its first axis is the param N. */
function jobOf(file: string, buffer: string, options = {}) {
  const [type, sizes] = buffer.split(' ');
  const [N, ...rest] = sizes.split(',').map(Number);
  const b = { type, shape: ['N', ...rest], init: { file, ...options } };
  return JSON.stringify({
    version: 1,
    sources: ['k.cl'],
    params: { N },
    buffers: { b },
    steps: [],
  });
}

function requestOf(text: string) {
  const job = JSON.parse(text);
  const { type, shape } = job.buffers.b;
  return {
    file: data.path('j.clwb.json'),
    text,
    path: ['buffers', 'b', 'init'],
    buffer: 'b',
    type: builtinType(type) ?? BODY,
    shape: shape.map((size) => evaluate(size, paramScope(job))),
  };
}

function outcomeOf(text: string): { problems: readonly Problem[]; values?: string } {
  try {
    sampleData(requestOf(text));
  } catch (error) {
    return { problems: problemsOf(error) };
  }
  const { problems, elements } = tryData(requestOf(text));
  return { problems, values: elements?.rows.flatMap(({ cells }) => cells).join(' ') };
}

/** For each fix of a job's first problem: what the buffer then holds, or the next problem. */
function afterEachFix(text: string) {
  const [{ fixes = [] }] = outcomeOf(text).problems;
  return Object.fromEntries(
    fixes.map(({ title, job }) => {
      const { problems, values } = outcomeOf(applyJobEdits(text, job));
      return [title, problems.length ? `then: ${problems[0].message}` : values];
    }),
  );
}

const then = (text: string) => expect.stringMatching(new RegExp(`^then: .*${text}`));
const PREAMBLE = 'Recorded by the bench supply\n'.repeat(300);

test.each<[string, string, object, Record<string, unknown>]>([
  ['1\n2\n3\n', 'float 8', {}, { 'Make b 3 long (N = 3)': '1 2 3' }],
  ['1 2 3\n4 5 6\n', 'float 3,2', {}, { 'Make b 2 × 3 (this buffer only)': '1 2 3 4 5 6' }],
  ['x,y\n1,2\n3,4\n', 'float2 9', {}, { 'Make b 2 long (N = 2)': '1 2 3 4' }],
  ['1,2,3\n4,5,6\n', 'float2 9', {}, {}],
  [
    't,v\n1,5\n2,6\n',
    'float 9',
    {},
    {
      'Read column t, and make b 2 long (N = 2)': '1 2',
      'Read column v, and make b 2 long (N = 2)': '5 6',
      'Read every column, row after row, and make b 4 long (N = 4)': '1 5 2 6',
    },
  ],
  [
    '1,5\n2,25\n',
    'float 4',
    {},
    {
      'Read column 1, and make b 2 long (N = 2)': '1 2',
      'Read column 2, and make b 2 long (N = 2)': '5 25',
      'Read every column, row after row': '1 5 2 25',
      'Read 2,25 as one number, and make b 2 long (N = 2)': '1.5 2.25',
    },
  ],
  ['1,5\n2,25\n3\n', 'float 3', {}, { 'Read its commas as decimal marks': '1.5 2.25 3' }],
  ['a,b\n1,5\n2,25\n3\n', 'float2 3', {}, {}],
  ['a;b\n1,5;2\n', 'float2 1', { decimal: '.' }, { 'Read 1,5 as 1.5': '1.5 2' }],
  ['1.5;2\n1,5;2\n', 'float2 2', {}, {}],
  [
    '2 2\n1 2\n3 4\n',
    'float 2,2',
    {},
    { 'Skip line 1': '1 2 3 4', 'Make b 3 × 2 (N = 3)': '2 2 1 2 3 4' },
  ],
  [`${PREAMBLE}y,x\n1,2\n`, 'float2 1', {}, { 'Skip lines 1 to 300': '2 1' }],
  ['1\n2\n', 'float 2', { skip: 5 }, { 'Skip no lines': '1 2' }],
  [
    '1,5;2\n3;4,5\n',
    'float2 2',
    { separator: '\t' },
    { 'Separate the cells at semicolons': '1.5 2 3 4.5' },
  ],
  ['1:2\n3:4\n', 'float2 2', {}, { 'Separate the cells at colons': '1 2 3 4' }],
  [
    'a,b\n1,2\n3,4\nTotal,6\nStd. dev.,1\n,\n',
    'float2 2',
    {},
    { 'Leave out lines 4 to 5, from "Total,6"': '1 2 3 4' },
  ],
  [
    'a,b\r\n1,2\r\n3,4\r\n\r\n2 rows exported\r\n',
    'float2 2',
    {},
    { 'Leave out line 5, "2 rows exported"': '1 2 3 4' },
  ],
  [
    'n,v\nA,1\nB,2\nTotal,3\n',
    'float 3',
    {},
    { 'Leave out line 4, "Total,3", and make b 2 long (N = 2)': '1 2' },
  ],
  [
    'n,v\nA,1\nB,2\nTotal,3\n',
    'float 2',
    {},
    { 'Leave out line 4, "Total,3"': '1 2', 'Make b 3 long (N = 3)': then('Total') },
  ],
  // Data follows, so it is no footer.
  ['a,b\n1,2\nTotal,2\n3,4\n', 'float2 2', {}, {}],
  ['n,v,w\nA,1,1\nTotal,x,1\nB,2,2\nC,3,3\n', 'float2 3', {}, {}],
  [
    'a,b\n1,2\n3,\n',
    'float2 2',
    {},
    { 'Read missing values as nan': '1 2 3 nan', 'Read missing values as 0': '1 2 3 0' },
  ],
  ['a,b\n1,2\nN/A,4\n', 'int2 2', {}, { 'Read missing values as 0': '1 2 0 4' }],
  [
    'a,b\nn/a,2\n3,4\n',
    'float2 2',
    {},
    {
      'Read missing values as nan': 'nan 2 3 4',
      'Read missing values as 0': '0 2 3 4',
    },
  ],
  [
    'n,v\nA,n/a\nB,2\nC,3\n',
    'int 2',
    {},
    { 'Read missing values as 0, and make b 3 long (N = 3)': '0 2 3' },
  ],
  [
    'n\tv\nA\t\nB\t2\nC\t3\n',
    'int 3',
    {},
    { 'Read missing values as 0': '0 2 3', 'Make b 2 long (N = 2)': then('Line 2 .* passed over') },
  ],
  ['n,x,y\nA,,1\nB,2,3\nC,4,5\n', 'int2 3', {}, { 'Read missing values as 0': '0 1 2 3 4 5' }],
  [
    'n,x,y\nA,1,\nB,2,3\nC,4,5\n',
    'int2 2',
    {},
    { 'Read missing values as 0, and make b 3 long (N = 3)': '1 0 2 3 4 5' },
  ],
  ['n,v\nA,about 1\nB,2\nC,3\n', 'int 2', {}, {}],
  // A typing error is no missing value, and between spaces nothing says which cell is missing.
  ['v\n1\n2..5\n3\n', 'float 3', {}, {}],
  ['1 2 3\n4 6\n7 8 9\n', 'float3 3', {}, {}],
  ['t,v\n0,5\nx,6\n2,7\n', 'float 3', {}, { 'Leave out column t': '5 6 7' }],
  [
    'time,volts\n1,5\n',
    'float 1',
    { columns: ['volt'] },
    { 'Change it to volts': '5', 'Read column time instead': '1' },
  ],
  ['1,5\n2,6\n', 'float2 2', { columns: [1, 3] }, { 'Read column 2 instead': '1 5 2 6' }],
])('the fixes of table %#', (text, buffer, options, expected) => {
  expect(afterEachFix(jobOf(data.put('t.csv', text), buffer, options))).toEqual(expected);
});

const SINES = [1, 2, 3, 4, 5, 6, 7, 8].map(Math.sin).map(Math.fround);
const shown = (values: number[]) =>
  outcomeOf(jobOf(data.put('s.bin', floats(...values)), `float ${values.length}`)).values;
const ROOTS = Float64Array.from({ length: 16 }, (_, i) => Math.sqrt(i + 2));
const MARK = Uint32Array.of(12);

test.each<[Buffer, string, Record<string, unknown>]>([
  [floats(1, 2, 3), 'float 8', { 'Make b 3 long (N = 3)': '1 2 3' }],
  [
    bytes(Float64Array.of(0.1, 2)),
    'float 2',
    {
      'Make b 4 long (N = 4)': expect.any(String),
      'Read its numbers as double, and take the nearest values': '0.1 2',
    },
  ],
  [
    bytes(Int16Array.of(-1, 2)),
    'int 2',
    {
      'Make b 1 long (N = 1)': '196607',
      'Read its numbers as short': '-1 2',
      'Read its numbers as ushort': '65535 2',
    },
  ],
  [
    floats(9, 1, 2, 3),
    'float 3',
    {
      'Make b 4 long (N = 4)': '9 1 2 3',
      'Skip 4 bytes at its start': '1 2 3',
      'Leave out 4 bytes at its end': '9 1 2',
    },
  ],
  [
    bytes(MARK, Float32Array.of(1, 2, 3), MARK),
    'float 3',
    { "Leave out Fortran's record marks": '1 2 3' },
  ],
  [
    bytes(MARK, Float32Array.of(1, 2, 3), MARK),
    'float 5',
    {
      "Leave out Fortran's record marks, and make b 3 long (N = 3)": '1 2 3',
      'Read the marks as data': '1.7e-44 1 2 3 1.7e-44',
    },
  ],
  [
    floats(1, 2, 3, 4, 5, 6).swap32(),
    'float3 2',
    {
      'Read it as big-endian': '1 2 3 4 5 6',
      'Keep it little-endian': expect.stringMatching(/^4.6006e-41/),
    },
  ],
  [
    bytes(ROOTS),
    'float 32',
    {
      'Read doubles, rounded, and make b 16 long (N = 16)': shown([...ROOTS]),
      'Keep reading floats': expect.not.stringMatching(/^then/),
    },
  ],
])('the fixes of raw file %#', (contents, buffer, expected) => {
  expect(afterEachFix(jobOf(data.put('r.bin', contents), buffer))).toEqual(expected);
});

test('floats of every size, noise and a fill pattern are not taken for another kind', () => {
  let state = 1;
  const noise = Uint32Array.from({ length: 64 }, () => (state = (state * 48271) % 0x7fffffff) * 2);
  for (const contents of [
    floats(...SINES, ...SINES.map((x) => x * 1e-30)),
    floats(...SINES.map((x) => x * 1e20)),
    floats(...SINES.map((_, i) => i * 1e-44)),
    bytes(noise),
    bytes(new Uint32Array(8).fill(0x0000803f)),
  ]) {
    const job = jobOf(data.put('r.bin', contents), `float ${contents.length / 4}`);
    expect(outcomeOf(job).problems).toEqual([]);
  }
});

test.each([
  ['Price,Close,High\nTicker,A,A\nDate,,\nMon,1,2\nTue,3,4\n', { columns: [2, 3] }],
  ['x,y\n1,2\n,\n3,4\n', { missing: 0 }],
])('a row with no numbers is passed over with a warning: %j', (text, options) => {
  expect(outcomeOf(jobOf(data.put('t.csv', text), 'int2 2', options))).toMatchObject({
    problems: [{ severity: 'warning', message: expect.stringMatching(/^Line 3 .* passed over/) }],
    values: '1 2 3 4',
  });
});

test('big-endian structs keep their padding', () => {
  const body = Buffer.alloc(48);
  body.writeInt8(7);
  body.writeFloatBE(1.5, 20);
  body.writeDoubleBE(0.1, 32);
  const job = jobOf(data.put('r.bin', body), 'Body 1', { byteOrder: 'big' });
  expect(outcomeOf(job)).toEqual({ problems: [], values: '7 0 1.5 0 0.1' });
});

test('the fixes of arrays, pictures and files that are not there', () => {
  data.save('a.npy', bufferOf('float', 2, 3), [1, 2, 3, 4, 5, 6]);
  expect(afterEachFix(jobOf('a.npy', 'float3 9'))).toEqual({
    'Make b 2 long (N = 2)': '1 2 3 4 5 6',
  });
  expect(afterEachFix(jobOf('a.npy', 'float2 3'))).toEqual({});
  expect(afterEachFix(jobOf('a.npy', 'float 6', { columns: [1] }))).toEqual({
    'Remove "columns"': '1 2 3 4 5 6',
  });

  data.put(
    'p.png',
    encode({ width: 2, height: 1, channels: 3, data: Uint8Array.of(255, 0, 0, 0, 0, 255) }),
  );
  expect(afterEachFix(jobOf('p.png', 'uchar4 5'))).toEqual({
    'Make b 1 × 2 (N = 2)': '255 0 0 255 0 0 255 255',
  });
  expect(afterEachFix(jobOf('p.png', 'uchar 2'))).toEqual({
    'Read it as grey': '76 29',
    'Read its RGB channels, and make b 1 × 2 × 3 (N = 6)': '255 0 0 0 0 255',
    'Read its RGBA channels, and make b 1 × 2 × 4 (N = 8)': '255 0 0 255 0 0 255 255',
  });

  for (const [i, name] of ['in/wave.csv', 'Wave.csv.txt', 'wav.csv', 'other.csv'].entries())
    data.put(name, `${i}\n`);
  expect(afterEachFix(jobOf('wave.csv', 'int 1'))).toEqual({
    'Read in/wave.csv': '0',
    'Read Wave.csv.txt': '1',
    'Read wav.csv': '2',
  });
});

test("a param that sizes another buffer's file is left alone", () => {
  const job = JSON.parse(jobOf(data.put('t.csv', '1\n2\n'), 'float 8'));
  job.params.M = '2 * N';
  job.buffers.other = { type: 'float', shape: ['M'], init: { file: 'o.npy' } };
  expect(afterEachFix(JSON.stringify(job))).toEqual({ 'Make b 2 long (this buffer only)': '1 2' });
});

test('a sample tells how a table was read, with its cells as they are written', () => {
  const text =
    '\ufeffRun 7\r\nname;mass;pos.x;pos.y;pos.z;tag\r\n<b>=A1</b>;0,50;1;2;3;4\r\nEnd\r\n';
  const request = requestOf(jobOf(data.put('t.csv', text), 'Body 1', { footer: 1 }));
  const { grid, table, uses } = sampleData(request);
  expect(grid.rows).toEqual([{ at: 3, cells: ['<b>=A1</b>', '0,50', '1', '2', '3', '4'] }]);
  expect(table).toMatchObject({
    separator: ';',
    decimal: ',',
    above: [
      { text: 'Run 7', header: false },
      { number: 2, header: true },
    ],
    footer: [{ text: 'End' }],
  });
  expect(uses.map(({ column, field }) => `${column} ${field}`).join()).toBe(
    '2 mass,3 pos.x,4 pos.y,5 pos.z,6 tag',
  );
  expect(tryData(request).uses).toEqual(uses);
  expect(measureData(request, () => {}).rows).toBe(1);
});

test('a sample reads only the beginning of a table', () => {
  // Reading on would come to bytes that are no text.
  const request = requestOf(jobOf(data.put('t.csv', `${'1,2\n'.repeat(300_000)}\0`), 'float2 1'));
  expect(sampleData(request).grid.rows).toHaveLength(50);
});
