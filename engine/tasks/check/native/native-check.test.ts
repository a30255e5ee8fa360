import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { useEngine, writeJob } from '../../../../testing/engine';
import { faultsOf, NATIVE_CASES, rowsOf } from '../../../../testing/native-cases';
import { checkJob } from '../../..';

const { engine } = useEngine('pocl', 'oclgrind');

const check = (source, job, request = {}, files = {}, context = {}) =>
  checkJob(engine, { file: writeJob(source, job, files), native: true, ...request }, context);
const ints = (length) => ({ type: 'int', shape: [length], init: { fill: 0 } });

test.each(NATIVE_CASES)('$name', async (one) => {
  expect(faultsOf(one, await check(one.source, one.job))).toEqual([]);
});

test('a finding has its header, its launch, and the name that a swap gave the buffer', async () => {
  const files = {
    'inc dir/put.h':
      '\uFEFF// é\r\n#line 90 "gen.py"\r\nvoid put(global int *p, int i) { /* é */ p[i] = 1; }\r\n',
  };
  const source = '#include "put.h"\nkernel void k(global int *out, int i) { put(out, i); }';
  const launch = { kernel: 'k', global: [1], offset: [7], args: ['b', 'n'] };
  const job = {
    options: '-I "inc dir" -Werror',
    buffers: { a: ints(4), b: ints(4) },
    steps: [
      { swap: ['a', 'b'] },
      { userEvent: 'go' },
      { repeat: 6, as: 'n', steps: [{ ...launch, after: ['go'] }] },
      { complete: 'go' },
    ],
  };
  const { problems } = await check(source, job, {}, files);
  expect(problems).toMatchObject([
    { line: 3, column: 42, occurrences: 2, workItem: { kernel: 'k', launch: 5, id: [7] } },
  ]);
  expect(basename(problems[0].file)).toBe('put.h');
  expect(problems[0].message).toContain('writes b[4] (argument out)');
});

test('linked units, a second program and overlapping sub-buffers are followed', async () => {
  const files = {
    'step.h': 'typedef struct { int by; } Step;\nint next(int i, Step step);',
    'lib.cl': '#include "step.h"\nint next(int i, Step step) { return i * step.by; }',
    'copy.cl':
      'kernel void k(global int *a, global int *b) { a[get_global_id(0)] = b[get_global_id(0)]; }',
  };
  const source = `#include "step.h"
kernel void k(global int *a) { Step step = {1 << 30}; a[0] = next(2, step); }`;
  const job = {
    link: ['lib.cl'],
    programs: { copy: { sources: ['copy.cl'] } },
    buffers: { all: ints(128), tail: { type: 'int', shape: [64], in: 'all', offset: 32 } },
    steps: [
      { kernel: 'k', global: [1], args: ['all'] },
      { kernel: 'copy.k', global: [33], local: [1], args: ['all', 'tail'] },
    ],
  };
  const report = await check(source, job, {}, files);
  expect(report.problems.map(({ file }) => basename(file))).toEqual(['lib.cl', 'copy.cl']);
  expect(rowsOf(report)).toEqual([
    expect.stringContaining('2: In k, work-item 0 overflows an int in i * step.by'),
    expect.stringMatching(/copy.k: work-item 32 writes all\[32\].* work-item 0 reads it/),
  ]);
});

const ENDLESS = `kernel void spin(global const uint *start, global volatile uint *count) {
  size_t i = get_global_id(0);
  for (int warm = 0; warm < 3; warm++) count[i]++;
  uint left = start[i];
  while (left != 0) {
    left -= 2;
    for (int k = 0; k < 10; k++) count[i]++;
  }
}`;
const spin = (sixth) => ({
  buffers: {
    start: { type: 'uint', shape: [8], init: { values: [2, 4, 6, 8, 10, sixth, 12, 14] } },
    count: { ...ints(8), type: 'uint' },
  },
  steps: [{ kernel: 'spin', global: [8], args: ['start', 'count'] }],
});

test('the loop that does not end is named, and not one inside it or before it', async () => {
  const report = await check(ENDLESS, spin(11), { passes: 5000 });
  expect(rowsOf(report)).toEqual([
    'error timeout 5: In spin, work-item 5 was still in the loop on line 5 after 5,000 passes, and was stopped there.',
  ]);
  expect(report.leftOut).toEqual(['The check ended in spin, before the job did.']);
  expect(await check(ENDLESS, spin(800), { passes: 5000 })).toMatchObject({ problems: [] });
});

test('what cannot be followed is listed, and causes no false alarm', async () => {
  const source = `kernel void k(global int *dst) {
  local int tile[2];
  int own[2] = {1, 2}, *ways[1] = {own}, l = get_local_id(0);
  tile[l] = ways[0][l];
  if (dst[0]) goto late;
  late: barrier(CLK_LOCAL_MEM_FENCE);
  dst[1 + l] = tile[1 - l];
}`;
  const steps = [{ kernel: 'k', global: [2], local: [2], args: ['dst'] }];
  const only = ['races', 'uninitialized'];
  expect(await check(source, { buffers: { dst: ints(3) }, steps }, { only })).toMatchObject({
    problems: [],
    leftOut: [
      expect.stringMatching(/^Barriers that only some .* a goto.* kernel.cl:5.$/),
      expect.stringMatching(/__private pointer that was kept in memory .* kernel.cl:4.$/),
      'Left out on request: arithmetic.',
    ],
  });
});

test('where Clang cannot read a program, it says so, or the simulator stands in', async () => {
  const source = `kernel void k(global int *dst) {
#if !__has_builtin(__builtin_ia32_pause) && !__has_builtin(__builtin_arm_yield) && !defined(CLWB_CHECK)
  nonsense;
#endif
  dst[1] = 1;
}`;
  const job = { buffers: { dst: ints(1) }, steps: [{ kernel: 'k', global: [1], args: ['dst'] }] };
  expect(rowsOf(await check(source, job))).toEqual([
    expect.stringMatching(/^error build 3: Clang can't read this, though the driver can/),
  ]);
  expect(await check(source, job, { native: 'preferred' })).toMatchObject({
    native: false,
    problems: [{ kind: 'out-of-bounds', line: 5 }],
    leftOut: [expect.stringMatching(/^Not checked on the device. Clang can't read/)],
  });
});

test('a kernel that the simulator gives up on is not called clean', async () => {
  const source = 'kernel void k(global int *dst) { dst[0] = vload4(0, dst).x; }';
  const job = { buffers: { dst: ints(4) }, steps: [{ kernel: 'k', global: [1], args: ['dst'] }] };
  const device = 'simulator';
  expect(await check(source, job, { device })).toMatchObject({ status: 'ok', native: true });
  expect(rowsOf(await check(source, job, { device, options: '-cl-std=CL2.0' }))).toEqual([
    expect.stringContaining('The simulator gave up on k'),
  ]);
});
