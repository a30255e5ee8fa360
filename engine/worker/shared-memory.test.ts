import { describe, expect, test } from 'vitest';
import { ALL_DRIVERS, DRIVERS } from '../../testing/drivers';
import { useEngine, writeJob } from '../../testing/engine';
import { benchJob, checkJob, tuneJob } from '..';

const { engine, run, values } = useEngine(...ALL_DRIVERS);

const SOURCE = `
kernel void add(global int *x, int n) { x[get_global_id(0)] += n; }
kernel void sum(global const int *a, global const int *b, global int *c) {
  int i = get_global_id(0);
  c[i] = a[i] + b[i];
}
kernel void flip(read_only image2d_t src, write_only image2d_t dst) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, at, -read_imagef(src, at));
}`;

/** A sub-buffer may begin here on every driver. */
const EDGE = 1024;
const ints = (length, more = {}) => ({ type: 'int', shape: [length], ...more });
const pool = ints(2 * EDGE, { init: { expr: 'i' } });
const tail = ints(4, { in: 'pool', offset: EDGE });
const add = (name, n, global: unknown = 4) => ({
  kernel: 'add',
  global: [global],
  local: [1],
  args: [name, n],
});
const onPocl = (job) => run(SOURCE, job, { device: DRIVERS.pocl });
const VIEWED = {
  buffers: { pool, tail },
  steps: [add('tail', 5), add('pool', 1, EDGE + 1)],
  expect: {
    pool: { expr: `i + (i <= ${EDGE}) + (i >= ${EDGE} && i < ${EDGE + 4} ? 5 : 0)` },
    tail: { expr: 'tail[i] + 5 + (i == 0)' },
  },
};

describe.each(ALL_DRIVERS)('on %s', (driver) => {
  const on = (job) => run(SOURCE, job, { device: DRIVERS[driver] });

  test('a sub-buffer and its parent see each other', async () => {
    const report = await on(VIEWED);
    expect(report.problems).toEqual([]);
    expect(await values(report, 'tail')).toEqual([1030, 1030, 1031, 1032]);
  });

  test('an image with pitches holds the same pixels as one without', async () => {
    const image = (rowPitch) => ({ type: 'float4', shape: [3, 2], image: { rowPitch } });
    const report = await on({
      buffers: { src: { ...image(5), init: { expr: 'i + 1' } }, dst: image('2 * 8') },
      steps: [{ kernel: 'flip', global: [2, 3], args: ['src', 'dst'] }],
      expect: { dst: { expr: '-1 - i' } },
    });
    expect(report.problems).toEqual([]);
  });

  test('sizes, arguments and passes are read from buffers when their step comes', async () => {
    const report = await on({
      buffers: { count: ints(2), x: ints(6) },
      steps: [
        { ...add('x', 100, 'count[0]'), id: 'none' },
        { ...add('count', 3, 1), after: ['none'] },
        { repeat: 'count[0] - 1', steps: [add('x', 'count[0]', 'count[0]'), add('count', 1, 1)] },
        { fill: 'x', offset: 'count[0]', value: 'x[0] + 1' },
      ],
    });
    expect(await values(report, 'x')).toEqual([7, 7, 7, 4, 0, 8]);
  });
});

test('views give the parent their contents, and one of another type shares its bytes', async () => {
  const report = await onPocl({
    buffers: {
      a: ints(4, { in: 'pool', init: { values: [1, 2, 3, 4] } }),
      b: { ...tail, init: { expr: '10 * a[i]' } },
      pool: ints(2 * EDGE),
      bytes: { type: 'uchar', shape: [8 * EDGE], in: 'pool' },
    },
    steps: [{ kernel: 'sum', global: [4], args: ['a', 'b', 'a'] }],
  });
  expect(report.problems).toEqual([]);
  expect((await values(report, 'bytes')).slice(0, 9)).toEqual([11, 0, 0, 0, 22, 0, 0, 0, 33]);
  expect((await values(report, 'pool'))[EDGE + 1]).toBe(20);
  const judged = report.buffers.filter(({ output, recast }) => output && !recast);
  expect(judged.map(({ name }) => name)).toEqual(['a', 'pool']);
});

test('a write past the end of a parent is put down to the kernel that had its view', async () => {
  const report = await onPocl({
    buffers: { pool: ints(EDGE + 4), tail },
    steps: [add('tail', 1, 6)],
  });
  expect(report.problems[0]!.message).toMatch(/^Kernel add wrote 2 elements past the end of pool/);
});

const SVM = {
  buffers: {
    x: ints(6, { svm: true, init: { expr: 'i' } }),
    y: ints(6, { svm: true }),
    mid: ints(2, { in: 'x', offset: 3 }),
  },
  steps: [
    add('mid', 10, 2),
    { copy: 'x', to: 'y' },
    { fill: 'y', count: 1, value: 7 },
    { map: 'y', offset: 1, count: 1, data: { fill: 8 } },
    { unmap: 'y' },
  ],
  expect: { x: { values: [0, 1, 2, 13, 14, 5] }, y: { values: [7, 8, 2, 13, 14, 5] } },
};

test('SVM is launched on, also from its middle, and moved by its own commands', async () => {
  const { problems, trace } = await onPocl(SVM);
  expect(problems).toEqual([]);
  expect(trace.commands.map(({ type }) => type).join()).toMatch(/SVM_MEMFILL.*SVM_MAP.*SVM_UNMAP/i);
  const elsewhere = await run(SOURCE, SVM, { device: DRIVERS.rusticl });
  expect(elsewhere.problems).toMatchObject([{ path: ['buffers', 'x', 'svm'] }]);
});

test.each([VIEWED, SVM])('Bench and Check take shared memory: %#', async (job) => {
  const request = { file: writeJob(SOURCE, job), device: DRIVERS.pocl };
  const measured = await benchJob(engine, {
    ...request,
    minSamples: 3,
    maxSeconds: 0.05,
    keep: ['tail' in job.buffers ? 'tail' : 'mid'],
  });
  expect(measured.problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  const checked = await checkJob(engine, request);
  expect(checked.problems).toEqual([]);
  expect(checked.leftOut[0]).toMatch(/only if it also left/);
  expect(checked.leftOut.join().includes('no SVM')).toBe(job === SVM);
});

const picture = (image) => ({ type: 'float4', shape: [2, 4], image });
test.each([
  [{ v: ints(4, { in: 'poll' }) }, [], /no buffer "poll". Did you mean "pool"/],
  [{ v: ints(4, { in: 'pool', offset: 1 }) }, [], /byte 4 of pool.*multiple of 128 bytes/],
  [{ v: ints(EDGE + 1, { in: 'pool', offset: EDGE }) }, [], /to 2,048, but pool has 2,048/],
  [{ v: ints(4, { in: 'tail' }) }, [], /no sub-buffer of a sub-buffer/],
  [{ v: ints(4, { offset: 1 }) }, [], /"offset" goes with "in"/],
  [
    { v: { ...tail, init: { fill: 1 } }, w: { ...tail, init: { fill: 2 } } },
    [],
    /only one can have "init"/,
  ],
  [{ v: picture({ rowPitch: 3 }) }, [], /"rowPitch" is 3 pixels, but a row has 4/],
  [{ v: picture({ slicePitch: 8 }) }, [], /takes no "slicePitch"/],
  [{ v: { ...picture({}), in: 'pool' } }, [], /lacks cl_khr_image2d_from_buffer/],
  [{ v: pool }, [{ swap: ['v', 'pool'] }], /Other buffers lie in pool/],
  [{}, [{ copy: 'tail', to: 'pool', toOffset: EDGE + 2 }], /share memory/],
  [{}, [{ read: 'tail', origin: [1] }], /Name the part in pool/],
  [{ v: ints(4, { svm: true }) }, [{ copy: 'v', to: 'pool' }], /only to and from SVM/],
  [{ v: ints(4, { svm: true }) }, [{ migrate: ['v'] }], /v is SVM/],
  [{}, [add('pool', 1, 'tail[4]')], /There is no tail\[4\]/],
  [{}, [add('pool', 1, 'M')], /"M" is not defined/],
  [
    {},
    [
      { userEvent: 'go' },
      { marker: true, after: ['go'] },
      add('pool', 'tail[0]'),
      { complete: 'go' },
    ],
    /wait for ever/,
  ],
])('refuses %j %j', async (buffers, steps, message) => {
  const { problems } = await onPocl({ buffers: { pool, tail, ...buffers }, steps });
  expect(problems).toMatchObject([
    { message: expect.stringMatching(message), line: expect.any(Number) },
  ]);
});

test('Check counts an index from the start of the sub-buffer', async () => {
  const job = { buffers: { pool: ints(EDGE + 4), tail }, steps: [add('tail', 1, 5)] };
  const { problems } = await checkJob(engine, { file: writeJob(SOURCE, job) });
  expect(problems[0]!.message).toContain('tail[4]');
});

test('every candidate of Tune starts from the same views, also after a swap', async () => {
  const job = {
    params: { L: 1 },
    buffers: { ...VIEWED.buffers, head: ints(4, { in: 'pool' }), count: ints(1, { svm: true }) },
    steps: [
      add('count', 4, 1),
      { ...add('tail', 5, 'count[0]'), local: ['L'] },
      { swap: ['head', 'tail'] },
    ],
    expect: { head: { expr: 'tail[i] + 5' }, tail: { expr: 'i' } },
    tune: { params: { L: [1, 4] } },
  };
  const { results } = await tuneJob(engine, {
    file: writeJob(SOURCE, job),
    device: DRIVERS.pocl,
    workers: 1,
  });
  expect(results.map(({ outcome }) => outcome)).toEqual(['ok', 'ok']);
});
