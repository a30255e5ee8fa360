import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { applyJobEdits } from '../../../shared/job/edit';
import { clwbJson } from '../../../testing/clwb';
import { bufferOf, useDataFolder } from '../../../testing/data';
import { useEngine, writeJob } from '../../../testing/engine';
import { saveResult } from '../..';
import { describeFile } from '../../data/formats';

const { engine, run, values } = useEngine('pocl');
const data = useDataFolder();

const SOURCE = `
#define SCALE(name, extra) \\
  __kernel void name(__global const float *x, __global float *y) { \\
    size_t i = get_global_id(0); \\
    y[i] += 2 * x[i] + (extra); \\
  }
SCALE(twice, 0)
SCALE(naive, 0)
SCALE(off, i >= 2 ? 0.5f : 0)
`;
const launch = { kernel: 'twice', global: [4], args: { x: 'x', y: 'y' } };
const job = (expectation?: object, init: object = { file: 'in/x.csv' }) => ({
  buffers: {
    x: { type: 'float', shape: [2, 2], init },
    y: { type: 'float', shape: [2, 2], init: { fill: 1 } },
  },
  steps: [launch],
  expect: expectation && { y: expectation },
});
data.save('y.npy', bufferOf('double', 4), [3, 5, 7, 9 + 1e-9]);
const FILES = { 'in/x.csv': 'a;b\n1;2\n3;4\n', 'y.npy': data.bytes('y.npy') };
const check = (expectation: object) => run(SOURCE, job(expectation), {}, FILES);

test('files are found from the job, and a tolerance lets doubles stand for floats', async () => {
  const report = await check({ file: 'y.npy', rtol: 1e-6 });
  expect(report.problems).toEqual([]);
  expect(await values(report, 'y')).toEqual([3, 5, 7, 9]);
  expect(report.buffers.map(({ hasExpected }) => Boolean(hasExpected))).toEqual([false, true]);
});

test('a file that does not fit is refused at its line of the job, before any command', async () => {
  const { problems, trace } = await check({ file: 'y.npy' });
  expect(problems).toMatchObject([
    { kind: 'input', path: ['expect', 'y', 'file'], line: expect.any(Number) },
  ]);
  expect(trace.command).toHaveLength(0);
});

test('a reference starts from the initial contents, and stays off the timeline', async () => {
  for (const reference of ['naive', { ...launch, kernel: 'naive' }]) {
    const { problems, trace } = await check({ reference });
    expect(problems).toEqual([]);
    expect(trace.commands.map(({ label }) => label)).not.toContain('naive');
  }
});

test('a mismatch gives the count, the first place, both values and the worst errors', async () => {
  const [problem] = (await check({ reference: 'off' })).problems;
  expect(problem.message).toBe(
    'y is not as expected in 2 of 4 elements. The first is y[2], at (1, 0): got 7, expected 7.5. ' +
      'The worst error is 0.5 absolute, 0.0667 relative, 1,048,576 ULP.',
  );
  expect(problem.mismatch).toEqual({
    buffer: 'y',
    count: 2,
    length: 4,
    index: 2,
    position: [1, 0],
    actual: 7,
    expected: 7.5,
    worst: { absolute: 0.5, relative: 0.5 / 7.5, ulp: 2 ** 20 },
  });
  expect((await check({ reference: 'off', atol: 0.5 })).problems).toEqual([]);
  expect((await check({ reference: 'off', ulp: 2 ** 20 - 1 })).problems[0].mismatch.count).toBe(1);
});

test('errors that JSON has no number for are text', async () => {
  const [{ mismatch }] = (await check({ values: [3, 5, 7, 'nan'] })).problems;
  expect(mismatch).toMatchObject({ index: 3, expected: 'nan', worst: { absolute: 'inf' } });
});

test.each([
  [{ reference: 'twice' }, "can't be its own reference"],
  [{ reference: 'naiv' }, 'naive'],
  [{ reference: { ...launch, args: { x: 'x', y: 'x' } } }, 'Nothing writes to y'],
  [{ reference: { ...launch, local: [3] } }, 'In the reference: '],
  [{ reference: 'naive', fill: 1 }, 'has both'],
  [{ fill: 1, skip: 1 }, '"skip" goes with "file"'],
])('%j is refused', async (expectation, message) => {
  const { status, problems } = await check(expectation);
  expect(status).toBe('failed');
  expect(problems[0].message).toContain(message);
  expect(problems[0].path.slice(0, 2)).toEqual(['expect', 'y']);
});

test('each fix for two columns in a list gives a job that runs', async () => {
  const given = {
    params: { N: 4 },
    buffers: {
      x: { type: 'float', shape: ['N'], init: { file: 't.csv' } },
      y: { type: 'float', shape: ['N'] },
    },
    steps: [{ ...launch, global: ['N'] }],
  };
  const files = { 't.csv': 't,v\n1,10\n2,20\n' };
  const [{ fixes }] = (await run(SOURCE, given, {}, files)).problems;
  const results = [];
  for (const fix of fixes) {
    const report = await run(
      SOURCE,
      JSON.parse(applyJobEdits(JSON.stringify(given), fix.job)),
      {},
      files,
    );
    expect(report.problems).toEqual([]);
    results.push(await values(report, 'y'));
  }
  expect(results).toEqual([
    [2, 4],
    [20, 40],
    [2, 20, 4, 40],
  ]);

  const unnamed = await run(SOURCE, given, {}, { 't.csv': '1,10\n2,20\n' });
  expect(unnamed.problems).toMatchObject([
    { severity: 'warning', path: ['buffers', 'x', 'init', 'file'] },
  ]);
});

test('names in any script, and with $, are columns', async () => {
  const source = `#define GRÖSSE größe
    typedef struct { int a$, GRÖSSE, 長さ; } Maß;
    __kernel void k(__global Maß *maße) { maße->a$++; }`;
  const buffers = { maße: { type: 'Maß', shape: [1], init: { file: 't.csv' } } };
  const steps = [{ task: 'k', args: { maße: 'maße' } }];
  const { problems, resultId } = await run(
    source,
    { buffers, steps },
    {},
    { 't.csv': '長さ,Größe,a$\n3,2,0\n' },
  );
  expect(problems).toEqual([]);
  await saveResult(engine, { resultId, buffer: 'maße', path: data.path('o.csv') });
  expect(String(data.bytes('o.csv'))).toBe('a$,größe,長さ\n1,2,3\n');
  await saveResult(engine, { resultId, buffer: 'maße', path: data.path('o.npz') });
  expect(describeFile({ path: data.path('o.npz') })).toMatchObject({
    members: [{ member: 'maße', columns: ['a$', 'größe', '長さ'] }],
  });
});

test('a source that is not UTF-8 is warned of where that changes a string', async () => {
  const header = Buffer.from('// 5 µs\n#define A 1 /* µ */\n#define UNIT "µs"\n', 'latin1');
  const { problems } = await run(
    `#include "a.h"\n${SOURCE}`,
    job(),
    {},
    { ...FILES, 'a.h': header },
  );
  expect(problems).toMatchObject([
    {
      severity: 'warning',
      line: 3,
      column: 15,
      message: expect.stringMatching(/string .* as UTF-8/),
    },
  ]);
});

test('--save writes each file, after a mismatch too', async () => {
  const file = writeJob(SOURCE, job({ fill: 0 }), FILES);
  const cwd = dirname(file);
  const result = await clwbJson(['run', file, '--save', 'y=y.csv', '--save', 'y=y.bin'], { cwd });
  expect(result).toMatchObject({ exit: 1, problems: [{ mismatch: { count: 4 } }] });
  expect(result.saved).toMatchObject([{ buffer: 'y', format: 'csv' }, { bytes: 16 }]);
  expect(readFileSync(join(cwd, 'y.csv'), 'utf8')).toBe('3,5\n7,9\n');
  expect(readFileSync(join(cwd, 'y.bin'))).toEqual(Buffer.from(Float32Array.of(3, 5, 7, 9).buffer));
});

test('--save refuses a bad target or a wrong name before the run', async () => {
  const file = writeJob(SOURCE, job(), FILES);
  const cwd = dirname(file);
  for (const target of ['y=y.xlsx', 'y=none/y.npy']) {
    expect(await clwbJson(['run', file, '--save', target], { cwd })).toMatchObject({
      exit: 2,
      device: null,
    });
  }
  const result = await clwbJson(['run', file, '--save', 'z=z.npy', '--save', 'x=x.npy'], { cwd });
  expect(result).toMatchObject({
    exit: 2,
    events: [],
    problems: [{ message: expect.stringContaining('"z"') }],
  });
  expect(existsSync(join(cwd, 'x.npy'))).toBe(false);
});
