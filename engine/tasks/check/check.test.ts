import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { useEngine, writeJob } from '../../../testing/engine';
import { EXAMPLES } from '../../../testing/examples';
import { checkJob } from '../..';

// Oclgrind is not among the drivers: Check must find it by itself.
const { engine } = useEngine('pocl');

const ints = (length) => ({ type: 'int', shape: [length] });
const check = (source, job, request = {}, context = {}, files = {}) =>
  checkJob(engine, { file: writeJob(source, job, files), ...request }, context);

/** A job that launches each kernel of the source on one buffer. */
const eachKernel = (source, global, local = global, length = global) => ({
  buffers: { dst: ints(length) },
  steps: [...source.matchAll(/kernel void (\w+)/g)].map(([, kernel]) => ({
    kernel,
    global: [global],
    local: [local],
    args: ['dst'],
  })),
});

/** Work-groups run on several threads, so any of them may report first. */
const rows = ({ problems }) => problems.map((p) => `${p.kind} ${p.line}: ${p.message}`);

const STAMP = `// No guard.
__kernel void stamp(__global int *dst, int pitch) {
  size_t i = get_global_id(0);
  dst[i * pitch] = 7;
}`;
const stamp = (pitch, global = 1024, length = 1000) => ({
  buffers: { dst: ints(length) },
  steps: [{ kernel: 'stamp', global: [global], local: [64], args: ['dst', pitch] }],
});

describe('common mistakes', () => {
  test('a write past the end has its line, work-item and buffer', async () => {
    const report = await check(STAMP, stamp(1));
    expect(report.status).toBe('failed');
    expect(rows(report)).toEqual([
      'out-of-bounds 4: In stamp, work-item 1000 writes dst[1000], past the end: dst has 1,000 elements. Seen 24 times.',
    ]);
    expect(basename(report.problems[0].file)).toBe('kernel.cl');
  });

  test('a write that crashes a real driver is one row', async () => {
    const { problems } = await check(STAMP, stamp(2 ** 20));
    expect(problems).toMatchObject([{ kind: 'out-of-bounds', line: 4, occurrences: 1023 }]);
  });

  test('a single report is not lost', async () => {
    const { problems } = await check(STAMP, stamp(1, 64, 63));
    expect(problems).toMatchObject([{ line: 4, occurrences: 1 }]);
  });

  const MIRROR = `__kernel void mirror(__global int *data, __local int *tile) {
  size_t l = get_local_id(0), n = get_local_size(0);
  tile[l] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = tile[n - 1 - l];
}`;
  const mirror = (local) => ({
    buffers: { data: ints(8) },
    steps: [{ kernel: 'mirror', global: [8], local: [8], args: ['data', { local }] }],
  });

  test('a __local argument that is too small', async () => {
    expect(rows(await check(MIRROR, mirror(2)))).toEqual([
      'out-of-bounds 3: In mirror, work-item 2 writes __local tile[2], past the end: tile has 2 elements. Seen 6 times.',
      'out-of-bounds 5: In mirror, work-item 0 reads __local tile[7], past the end: tile has 2 elements. Seen 6 times.',
    ]);
  });

  test("the simulator takes on the real device's limits", async () => {
    const [{ localMemory, name }] = (await engine.devices()).devices;
    const fits = await check(MIRROR, mirror(64 * 1024));
    expect(fits).toMatchObject({ status: 'ok', limitsOf: name });
    const { problems } = await check(MIRROR, mirror(localMemory / 4 + 1));
    expect(problems).toMatchObject([{ name: 'CL_OUT_OF_RESOURCES' }]);
  });

  test('a missing barrier is a race between two lines', async () => {
    const source = `__kernel void rotate_left(__global int *dst) {
  __local int ring[8];
  size_t l = get_local_id(0);
  ring[l] = 100 + (int)l;
  dst[get_global_id(0)] = ring[(l + 1) % 8];
}`;
    const { problems } = await check(source, eachKernel(source, 8));
    expect(problems).toMatchObject([{ kind: 'race', line: 4, related: [{ line: 5 }] }]);
    expect(problems[0].message).toMatch(/work-item 1 writes __local ring\[1\] on line 4 while/);
    expect(problems[0].hints[0]).toContain('barrier(CLK_LOCAL_MEM_FENCE)');
  });

  test('a guard before a barrier', async () => {
    const source = `__kernel void guarded(__global int *dst) {
  __local int ids[8];
  int l = get_local_id(0);
  if (l >= 5) return;
  ids[l] = 10 + l;
  barrier(CLK_LOCAL_MEM_FENCE);
  dst[l] = ids[0] + l;
}`;
    expect(rows(await check(source, eachKernel(source, 8)))).toEqual([
      'divergence 6: In guarded, only 5 of 8 work-items of work-group 0 reach the barrier on line 6.',
    ]);
  });
});

test('uninitialised values, where they are stored and where they decide', async () => {
  const source = `kernel void stored(global int *dst) { int sum; dst[get_global_id(0)] = sum + 1; }
kernel void decides(global int *dst) { int flag; if (flag) dst[get_global_id(0)] = 1; }`;
  expect(rows(await check(source, eachKernel(source, 4)))).toEqual([
    'uninitialized 1: In stored, work-item 0 writes an uninitialised value to dst[0]. Seen 4 times.',
    'uninitialized 2: In decides, work-item 0 branches on an uninitialised value. Seen 4 times.',
  ]);
});

test('what comes from an image counts as set, and what is added to it need not', async () => {
  const source = `constant sampler_t near = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void copy(read_only image2d_t src, global float4 *dst) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  if (at.x < get_image_dim(src).x) dst[at.y * get_image_width(src) + at.x] = read_imagef(src, near, at);
}
kernel void wrong(read_only image2d_t src, global float4 *dst) { float4 u; *dst = u + read_imagef(src, near, (int2)0); }`;
  const dst = { type: 'float4', shape: [4, 4] };
  const report = await check(source, {
    buffers: { src: { ...dst, image: {}, init: { expr: 'i' } }, dst },
    steps: [
      { kernel: 'copy', global: [4, 4], args: ['src', 'dst'] },
      { kernel: 'wrong', global: [1], args: ['src', 'dst'] },
    ],
    expect: { dst: { expr: 'i' } },
  });
  expect(report).toMatchObject({ problems: [{ kind: 'uninitialized', line: 6 }], leftOut: [] });
  expect(JSON.stringify(report.kernels)).not.toContain('atom_or');
});

test('what Oclgrind may misjudge is a warning, and a built-in is not called a branch', async () => {
  const source = `kernel void root(global int *dst) { float u; dst[get_global_id(0)] = sqrt(u); }
kernel void lanes(global int *dst) { float4 v; v.xyz = 2; dst[get_global_id(0)] = sqrt(v).x; }
kernel void swap(global int *dst) { local int n; atomic_xchg(&n, 0); barrier(CLK_LOCAL_MEM_FENCE); dst[get_global_id(0)] = n; }`;
  expect((await check(source, eachKernel(source, 2))).problems).toMatchObject([
    {
      severity: 'error',
      message: expect.stringContaining('passes an uninitialised value to sqrt'),
    },
    { severity: 'warning', line: 2 },
    { severity: 'warning', line: 3, hints: [expect.stringContaining('atomic_xchg')] },
  ]);
});

test('other bad accesses', async () => {
  const source = `kernel void before(global int *dst) { dst[(int)get_global_id(0) - 1] = 1; }
kernel void own(global int *dst) { int a[3] = {0}; a[get_global_id(0)] = 1; }
kernel void null(global int *dst) { global int *p = 0; if (!get_global_id(0)) p[3] = 1; }
kernel void odd(global int *dst) { if (!get_global_id(0)) *(global int2 *)(dst + 1) = 1; }
kernel void sum(global int *dst) { dst[0] += get_global_id(0); }
kernel void wide(global int *dst) { if (!get_global_id(0)) vstore4((int4)0, 0, dst + 2); }`;
  expect(rows(await check(source, eachKernel(source, 4)))).toEqual([
    'out-of-bounds 1: In before, work-item 0 writes dst[-1], before the start: dst has 4 elements.',
    'out-of-bounds 2: In own, work-item 3 writes a[3], but a has 3 elements.',
    'out-of-bounds 3: In null, work-item 0 writes through a null pointer.',
    'out-of-bounds 4: In odd, work-item 0 writes through a pointer that is not aligned for its type.',
    expect.stringMatching(/^race 5: Data race in sum: work-item 0 writes dst\[0\] on line 5/),
    'out-of-bounds 6: In wide, work-item 0 writes 16 bytes from dst[2], which reach past the end: dst has 4 elements.',
  ]);
});

test('a finding in a header has its own line, and the name that the buffer has after a swap', async () => {
  const files = { 'inc dir/put.h': '\uFEFF// é\r\nvoid put(global int *p) { p[4] = 1; }\r\n' };
  const source = '#include "put.h"\nkernel void k(global int *out) { put(out); }';
  const job = {
    options: '-I "inc dir"',
    buffers: { a: ints(4), b: ints(4) },
    steps: [{ swap: ['a', 'b'] }, { kernel: 'k', global: [1], args: ['b'] }],
  };
  const { problems } = await check(source, job, {}, {}, files);
  expect(problems).toMatchObject([{ file: expect.stringMatching(/put\.h$/), line: 2, column: 27 }]);
  expect(problems[0].message).toContain('writes b[4] (argument out)');
});

describe('correct kernels give no finding', () => {
  const SMALLER = {
    sgemm: { SIZE: '32', BM: '32', BN: '32' },
    heat: { N: '16', STEPS: '4' },
    nbody: { N: '16', STEPS: '2' },
    bfs: { NODES: '256' },
    mandelbrot: { WIDTH: '32', HEIGHT: '24' },
    blur: { RADIUS: '0' },
    overlap: { CHUNK: '256' },
    saxpy: { N: '1024' },
    histogram: { N: '4096' },
    reduction: { N: '3000' },
    scan: { N: '1000' },
    'row-sums': { ROWS: '2' },
    'naive-transpose': { ROWS: '20', COLUMNS: '50' },
    transpose: { ROWS: '20', COLUMNS: '50' },
  };

  test.each(EXAMPLES)('the example %s', async (name) => {
    const file = `examples/${name}/${name}.clwb.json`;
    const report = await checkJob(engine, { file, set: SMALLER[name] });
    expect(report).toMatchObject({ status: 'ok', problems: [], leftOut: [] });
    expect(report.kernels[0].instructions).toBeGreaterThan(0);
  });

  test('idioms that Oclgrind alone would report', async () => {
    const source = `typedef struct { char tag; float3 at; } Padded;
inline float twice(float x) { return 2 * x; }
kernel void padding(global Padded *dst) { Padded p; p.tag = 1; p.at = twice(1); dst[get_global_id(0)] = p; }
kernel void add(volatile global uint *dst) {
  uint old;
  do old = *dst;
  while (atomic_cmpxchg(dst, old, as_uint(as_float(old) + 1)) != old);
}`;
    const job = {
      buffers: { padded: { type: 'Padded', shape: [8] }, sum: { type: 'uint', shape: [1] } },
      steps: [
        { kernel: 'padding', global: [8], args: ['padded'] },
        { kernel: 'add', global: [8], args: ['sum'] },
      ],
    };
    // The quick pass, because the struct's layout is found by a launch too.
    expect(await check(source, job, { quick: true })).toMatchObject({ problems: [], leftOut: [] });
  });

  test('transfers to parts of a buffer, also behind a user event', async () => {
    const source = 'kernel void twice(global int *dst) { dst[get_global_id(0)] *= 2; }';
    const launch = { kernel: 'twice', global: [8], args: ['dst'] };
    const steps = [
      { fill: 'dst', value: 1, offset: 2, count: 2 },
      launch,
      { userEvent: 'go' },
      { write: 'dst', offset: 4, count: 1, after: ['go'] },
      launch,
      { complete: 'go' },
    ];
    const report = await check(source, { buffers: { dst: ints(8) }, steps });
    expect(report).toMatchObject({ problems: [], leftOut: [], kernels: [{ launches: 2 }] });
  });
});

test('counts are kept apart from printf, and add up over launches', async () => {
  const source = `kernel void copy(global int *dst) {
  local int4 tile[4];
  int i = get_global_id(0);
  tile[i] = vload4(i, dst);
  if (!i) printf("é");
}`;
  const { buffers, steps } = eachKernel(source, 4, 4, 16);
  const { printf, kernels } = await check(source, { buffers, steps: [{ repeat: 3, steps }] });
  expect(printf).toBe('ééé');
  const twelve = { count: 12, bytes: 192 };
  const memory = { global: { loads: twelve, stores: { count: 0 } }, local: { stores: twelve } };
  expect(kernels).toMatchObject([{ name: 'copy', launches: 3, workItems: 12, memory }]);
  expect(kernels[0].operations).toContainEqual({ name: 'vload4()', count: 12 });
});

test('a quick pass finds a mistake at the edge, and says what it left out', async () => {
  const { buffers, steps } = stamp(1, 2 ** 20, 2 ** 20 - 1);
  const report = await check(STAMP, { buffers, steps: [{ repeat: 100, steps }] }, { quick: true });
  expect(report.problems).toMatchObject([{ line: 4, occurrences: 3 }]);
  expect(report.workload).toMatchObject({ launches: 100, workItems: 100 * 2 ** 20 });
  expect(report.leftOut).toEqual([
    expect.stringContaining('6 of 49,152 work-groups'),
    'Loops of the job ended after 3 passes.',
  ]);
});

test('a million bad writes are one row, and end the check early', async () => {
  const { problems, leftOut } = await check(STAMP, stamp(1, 2 ** 20, 1));
  expect(problems).toMatchObject([{ kind: 'out-of-bounds', line: 4, occurrences: 20_000 }]);
  expect(leftOut).toEqual([expect.stringContaining('after 20,000 reports')]);
});

describe('a kernel that never ends', () => {
  const source = `kernel void bad(global int *dst) { dst[get_global_id(0) + 1] = 1; }
kernel void spin(volatile global int *dst) { while (!dst[0]); }`;

  test('can be stopped, and the findings so far are kept', async () => {
    const controller = new AbortController();
    const onProgress = ({ findings }) => findings && controller.abort();
    const context = { signal: controller.signal, onProgress };
    const report = await check(source, eachKernel(source, 1), {}, context);
    expect(report).toMatchObject({ stopped: true, problems: [{ line: 1 }] });
    expect(report.leftOut).toEqual([expect.stringContaining('before the job did')]);
  });

  test('times out', async () => {
    const request = { kernel: 'spin', timeout: 0.5 };
    const { problems } = await check(source, eachKernel(source, 1), request);
    expect(problems).toMatchObject([{ kind: 'timeout' }]);
  });
});

test('a build error has its line', async () => {
  const source = 'kernel void k(global int *dst) {\n  dst[0] = nothing;\n}';
  const { problems } = await check(source, eachKernel(source, 1));
  expect(problems).toMatchObject([{ kind: 'build', line: 2 }]);
  expect(problems[0].message).not.toContain('Oclgrind');
});

test('a program for OpenCL C 3.0 with vendor options is checked all the same', async () => {
  const source = 'kernel void k(global int *dst) { dst[0] = vload4(1, dst).x; }';
  const job = { ...eachKernel(source, 1), options: '-cl-std=CL3.0 -cl-nv-verbose' };
  expect((await check(source, job)).problems).toMatchObject([{ kind: 'out-of-bounds' }]);
});

test('what only Oclgrind cannot build is blamed on Oclgrind', async () => {
  const source = '#ifdef CLWB_CHECK\n#error no\n#endif\nkernel void k(global int *dst) {}';
  expect(rows(await check(source, eachKernel(source, 1)))).toEqual([
    expect.stringMatching(/^build 2: Oclgrind can't build this, though .* can\./),
  ]);
});

test('a smaller last work-group is checked where the device allows one, and only there', async () => {
  const source = 'kernel void k(global int *dst) { dst[get_global_id(0)] = 1; }';
  const job = { ...eachKernel(source, 10, 4, 9), options: '-cl-std=CL2.0' };
  const allowed = await check(source, job, { device: 'simulator' });
  expect(rows(allowed)).toEqual([expect.stringContaining('work-item 9 writes dst[9]')]);
  expect((await check(source, job)).problems).toMatchObject([{ code: -54 }]);
});
