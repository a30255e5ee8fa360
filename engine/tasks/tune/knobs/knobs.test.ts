import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { applyJobEdits } from '../../../../shared/job/edit';
import { parseJob } from '../../../../shared/job/parse';
import { applyTextEdits } from '../../../../shared/text/edits';
import { DRIVERS } from '../../../../testing/drivers';
import { useEngine, writeJob } from '../../../../testing/engine';
import { writeFiles } from '../../../../testing/folders';
import { findKnobs, planTuning, tuneJob } from '../../..';
import { loadJob } from '../../../pipeline';
import { identityOf } from '../twins';

const { engine } = useEngine('oclgrind');
const device = DRIVERS.oclgrind;
const read = (path) => readFileSync(path, 'utf8');

function textsAfter(file, { job = [], text = [] }) {
  const texts = { [file]: applyJobEdits(read(file), job) };
  for (const path of new Set(text.map((edit) => edit.file))) {
    const own = text.filter((edit) => edit.file === path);
    texts[path] = applyTextEdits(read(path), own);
  }
  return texts;
}

async function add(file, ...names) {
  const { adding, problems } = await findKnobs(engine, {
    file,
    device,
    add: names.map((name) => ({ name })),
  });
  expect(problems).toEqual([]);
  const texts = textsAfter(file, adding);
  return { texts, job: parseJob(texts[file], file).job };
}

const square = (source, global, local, params = {}) =>
  writeJob(source, {
    params: { N: 16, ...params },
    buffers: {
      a: { type: 'int', shape: ['N', 'N'], init: { expr: 'i' } },
      c: { type: 'int', shape: ['N', 'N'] },
    },
    steps: [{ kernel: 'k', global, local, args: ['a', 'c', 'N'] }],
  });
const HEAD = '__kernel void k(__global const int *a, __global int *c, int n)';

describe('offers', () => {
  test('several results for each work-item: both sizes follow, and every candidate is right', async () => {
    const source = `#define TS 8\r\n#define WPT 2 /* each */\r\n#define RTS (TS / WPT)\r\n${HEAD} {
      const int row = get_local_id(0), col = get_local_id(1);
      const int x = TS * get_group_id(0) + row, y = TS * get_group_id(1) + col;
      __local int tile[TS][TS];
      for (int w = 0; w < WPT; w++) tile[col + w * RTS][row] = a[(y + w * RTS) * n + x];
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int w = 0; w < WPT; w++) c[(y + w * RTS) * n + x] = tile[col + w * RTS][row];
    }`;
    const file = square(source, ['N', 'N / 2'], [8, 4]);
    for (const order of [
      ['TS', 'WPT'],
      ['WPT', 'TS'],
    ]) {
      const { job } = await add(file, ...order);
      expect(job.steps[0]).toMatchObject({ global: ['N', 'N / WPT'], local: ['TS', 'TS / WPT'] });
    }
    const { texts } = await add(file, 'TS', 'WPT');
    expect(texts[join(dirname(file), 'kernel.cl')]).toContain(
      '#endif\r\n#ifndef WPT\r\n#define WPT 2 /* each */\r\n#endif\r\n#define RTS',
    );
    const request = { file, device, texts, workers: 1, set: { WPT: '4' } };
    const { results, problems } = await tuneJob(engine, request);
    expect(problems).toEqual([]);
    expect(results.map(({ params, outcome }) => `${params.TS} ${outcome}`).sort()).toEqual([
      '16 ok',
      '4 ok',
      '8 ok',
    ]);
  });

  test.each([
    [
      'a required size',
      `#define X 4\n__attribute__((reqd_work_group_size((X), 2 * X, 1))) ${HEAD} { c[0] = 1; }`,
      [4, 8],
      { local: ['X', '2 * X'], global: [16, 16] },
    ],
    [
      'a flat tile with equal sides',
      `#define X 4\n#define Y 4\n${HEAD} { __local int t[X * Y]; t[get_local_id(1) * X + get_local_id(0)] = 1; }`,
      [4, 4],
      { local: ['X', 4] },
    ],
    [
      'a tile with a halo',
      `#define X 4\n#define R 1\n${HEAD} { __local int t[X + 2 * R]; int l = get_local_id(0); t[l + R] = 1; }`,
      [4, 1],
      { local: ['X', 1] },
    ],
    [
      'a loop over the group',
      `#define X 4\n${HEAD} { for (uint i = get_local_id(1); i < n; i += X) c[i] = 1; }`,
      [4, 4],
      { local: [4, 'X'] },
    ],
    [
      'work for each item',
      `#define X 2\n${HEAD} { size_t at = (int)get_global_id(0) * X; c[at] = 1; }`,
      undefined,
      { global: ['32 / X', 16] },
    ],
    [
      'a number that is equal by chance',
      `#define X 4\n${HEAD} { int t[X]; for (int i = 0; i < X; i++) c[i] = t[i]; }`,
      [4, 4],
      { local: [4, 4], global: [16, 16] },
    ],
  ])('%s', async (_, source, local, step) => {
    expect((await add(square(source, [16, 16], local), 'X')).job.steps[0]).toMatchObject(step);
  });

  test("a local size's own param carries the tie, so that what follows it stays in step", async () => {
    const source = `#define B 4\n${HEAD} { __local int t[B][B]; t[get_local_id(1)][get_local_id(0)] = 1; }`;
    const { job } = await add(square(source, ['N', 'N'], ['WG', 'WG'], { WG: 4 }), 'B');
    expect(job).toMatchObject({
      params: { WG: 'B', B: 4 },
      defines: { B: '${B}' },
      tune: { params: { B: [1, 2, 4, 8, 16] }, where: ['N % B == 0', 'B * B <= 1024'] },
    });
  });

  test('values suit the use, and what is unused, derived or a mask is not offered', async () => {
    const source = `#include "knobs.h"
      #define IDLE 4\n#define MASK 0xff\n#define TWICE (2 * W)\n#define RADIUS 3
      #ifndef MODE\n#define MODE 0\n#endif
      #define JOIN(a, b) a##b\n#define VEC(n) JOIN(int, n)
      ${HEAD} { VEC(W) v = MASK + TWICE + RADIUS + FROM_OPTIONS;
      #if MODE == 2 || MODE == 3
      #endif
      #pragma unroll U
      for (;;); }`;
    const file = writeJob(source, { options: '-D FROM_OPTIONS=2 -w', steps: [] });
    writeFiles(dirname(file), {
      'knobs.h': '#ifndef _K_H\n#define _K_H\n#define W 4\n#define U 2\n#endif',
    });
    const { knobs } = await findKnobs(engine, { file, device });
    expect(
      knobs.map(({ name, role, values, hard }) => `${name} ${role} ${values} ${hard}`),
    ).toEqual([
      'FROM_OPTIONS constant 1,2,4,8 false',
      'W vector 2,4,8,16 true',
      'U unroll 1,2,4,8,16 true',
      'RADIUS constant 1,2,3,4,6,8,12 true',
      'MODE choice 0,2,3 false',
    ]);
    expect(knobs[1]).toMatchObject({ file: join(dirname(file), 'knobs.h'), line: 3 });
    expect((await add(file, 'FROM_OPTIONS')).job.options).toBe('-w');
  });

  test.each([
    ['k.py', `src = """\n#define T 4\n${HEAD} { c[0] = T; }\n"""\n`],
    ['k.c', `const char *src =\n  "#define T 4\\n"\n  "${HEAD} { c[0] = T; }\\n";\n`],
  ])('a #define in a string of %s is made overridable there', async (name, text) => {
    const file = writeJob('', { sources: [name], steps: [] });
    writeFiles(dirname(file), { [name]: text });
    const { texts } = await add(file, 'T');
    expect(loadJob({ request: { file, texts } }).sources[0].text).toMatch(
      /#ifndef T\n#define T 4\n#endif\n__kernel/,
    );
  });
});

const tuned = (source, more = {}) =>
  writeJob(source, {
    params: { T: 1 },
    defines: { T: '${T}' },
    steps: [],
    tune: { params: { T: [1, 2] } },
    ...more,
  });

describe('problems', () => {
  test.each([
    ['\n#define T 8\nint a[T];', {}, 'error', 2, /replaces the job's T/],
    ['#undef T\n#define T 8\nint a[T];', {}, 'error', 2, /replaces/],
    ['#ifndef TUNING\n#define T 8\n#endif\nint a[T];', {}, 'error', 2, /replaces/],
    ['int a[T];', { options: '-DT=8' }, 'error', undefined, /option -DT/],
    ['int a[T];\n#undef T\n#define T 8', {}, 'warning', 3, /code after it/],
    [
      '// T\n#if 0\nint a[T];\n#endif\n#define IDLE T',
      {},
      'warning',
      undefined,
      /no code that is compiled/,
    ],
    ['#ifdef T\nint a;\n#endif', {}, 'warning', undefined, /only whether T is defined/],
    ['#define T 8\nint a[T];', { defines: {} }, 'warning', 1, /no define passes it on/],
    ['int a;', { defines: {} }, 'warning', undefined, /no define, size or argument/],
  ])('%j', async (source, more, severity, line, message) => {
    const file = tuned(source, more);
    const { problems } = await planTuning(engine, { file, device });
    const place = line
      ? { file: join(dirname(file), 'kernel.cl'), line }
      : { file, line: expect.any(Number) };
    expect(problems).toMatchObject([
      { severity, ...place, message: expect.stringMatching(message) },
    ]);
    const [fix] = problems[0].fixes ?? [];
    if (!fix || fix.title.startsWith('Stop')) return;
    expect(await planTuning(engine, { file, device, texts: textsAfter(file, fix) })).toMatchObject({
      problems: [],
    });
  });

  test.each([
    '#ifndef T\n#define T 8\n#endif\nint a[T];',
    '#if defined(T)\n#else\n#define T 8\n#endif\n#define U (T + 1)\nint a[U];',
    '#if T > 1\n#undef T\n#define T 1\n#endif\nint a[T];',
    '#ifdef __NV_CL_C_VERSION\n#undef T\n#define T 32\n#endif\nint a[T];',
    '#if T == 2\nint a;\n#endif',
    '#pragma unroll T',
    'int a[T];\n#undef T',
  ])('none for %j', async (source) => {
    expect(await planTuning(engine, { file: tuned(source), device })).toMatchObject({
      problems: [],
    });
  });

  test('an overridden knob ends a search before any trial', async () => {
    const report = await tuneJob(engine, { file: tuned('#define T 8\nint a[T];'), device });
    expect(report).toMatchObject({ status: 'failed', results: [], problems: [{ line: 1 }] });
  });
});

test.each([
  ['#if T > 2\nint a;\n#endif', true],
  ['#define ON 0\n#if ON && T\nint a[T];\n#endif', true],
  ['#if T > 1\nint a;\n#endif', false],
  ['#if T - 2 < 0u\nint a;\n#endif', false],
  ['#ifdef cl_khr_fp64\nint a[T];\n#endif', false],
  ['#if __OPENCL_VERSION__ > T * 100\nint a;\n#endif', false],
  ['#ifdef cl_khr_fp64\n#define U T\n#else\n#define U 1\n#endif\n#if U > 1\nint a;\n#endif', false],
  ['#define U T\n#if U > 1\n#define V 2\n#endif', false],
  ['#define J(a, b) a##b\nint a[J(TI, LE)];', false],
  ['#include <of-the-driver.h>', false],
])('two values in %j are the same program: %s', (source, same) => {
  const file = tuned(source, { defines: { T: '${T}', TILE: '${T}' } });
  const [one, two] = ['1', '2'].map((T) => identityOf(loadJob({ request: { file, set: { T } } })));
  expect(one === two).toBe(same);
});
