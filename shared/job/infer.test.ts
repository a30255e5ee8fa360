import { expect, test } from 'vitest';
import { buildOf } from '../../testing/builds';
import { inferJob } from './infer';
import { jobSchema, type LaunchStep } from './schema';

function infer(source, device?) {
  const build = buildOf(source, device);
  const job = jobSchema.parse(inferJob({ ...build, kernel: build.kernels[0]! }));
  const shapes = Object.values(job.buffers!).map(({ shape }) => shape.join(', '));
  return { ...job, ...(job.steps[0] as LaunchStep), shapes };
}

const MATMUL = `kernel void mm(int M, int N, int K, global const float *A, global const float *B, global float *C) {
  int row = get_global_id(1), col = get_global_id(0);
  float sum = 0;
  for (int k = 0; k < K; k++) sum += A[row * K + k] * B[k * N + col];
  C[row * N + col] = sum;
}`;

test('inputs are random with a seed each, outputs zero, and n matches', () => {
  const job = infer(`kernel void add(global float *a, global float *b, global float *c, int n) {
    int i = get_global_id(0);
    if (i < n) c[i] = a[i] + b[i];
  }`);
  expect(job).toMatchObject({ global: ['N'], args: { n: 'N' }, shapes: ['N', 'N', 'N'] });
  expect(Object.values(job.buffers!).map(({ init }) => init)).toEqual([
    { random: [0, 1], seed: 1 },
    { random: [0, 1], seed: 2 },
    undefined,
  ]);
});

test('a matrix product is square, and smaller on a simulator', () => {
  expect(infer(MATMUL)).toMatchObject({
    params: { N: 256 },
    global: ['N', 'N'],
    args: { M: 'N', N: 'N', K: 'N' },
    shapes: ['N, N', 'N, N', 'N, N'],
  });
  expect(infer(MATMUL, { simulator: true }).params!.N).toBeLessThan(64);
});

test('a reduction gets a work-group, __local memory to match and a result a group', () => {
  const job = infer(`kernel void sum(global const float *in, global float *out, local float *part) {
    int l = get_local_id(0);
    part[l] = in[get_global_id(0)];
    for (int s = get_local_size(0) / 2; s > 0; s >>= 1) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (l < s) part[l] += part[l + s];
    }
    if (l == 0) out[get_group_id(0)] = part[0];
  }`);
  expect(job).toMatchObject({ local: ['WG'], args: { part: { local: 'WG' } } });
  expect(job.shapes).toEqual(['N', 'N / WG']);
});

test('a guarded stencil covers its picture', () => {
  const job = infer(`kernel void blur(global const float *src, global float *dst, int w, int h) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < 1 || y < 1 || x >= w - 1 || y >= h - 1) return;
    dst[y * w + x] = src[(y - 1) * w + x] + src[(y + 1) * w + x];
  }`);
  expect(job).toMatchObject({ global: ['W', 'H'], args: { w: 'W', h: 'H' } });
  expect(job.shapes).toEqual(['H, W', 'H, W']);
});

test('an unguarded stencil is kept off the edges', () => {
  const job = infer(`kernel void slope(global const float *u, global float *v) {
    int i = get_global_id(0);
    v[i] = u[i + 1] - u[i - 1];
  }`);
  expect(job).toMatchObject({ offset: [1], global: ['N - 2'], shapes: ['N', 'N'] });
});

test('a call behind an unknown macro leaves the usual size', () => {
  const job = infer('kernel void k(global int *o) { o[0] = 1; TRACED fill(o); }');
  expect(job.shapes).toEqual(['N']);
});

test('a sum of 10,000 terms is followed to its end', () => {
  const job = infer(`kernel void k(global const int *in, global int *out) {
    int i = get_global_id(0);
    out[i] = in[2 * i + 1]${' + i'.repeat(10_000)};
  }`);
  expect(job.shapes).toEqual(['N, 2', 'N']);
});

test('a kernel that only prints gets few work-items', () => {
  const job = infer('kernel void hello(int k) { printf("%d", k + (int)get_global_id(0)); }');
  expect(job.params).toEqual({ N: 16 });
});

test.each([
  ['i * 100000000', 'N'],
  ['1L << 44', 'N'],
  ['i * get_global_size(0) + get_global_size(0) - 1', 'N, N'],
])('a buffer indexed with %s gets the shape %s', (index, shape) => {
  const job = infer(`kernel void k(global int *o) { long i = get_global_id(0); o[${index}] = 1; }`);
  expect(job.shapes).toEqual([shape]);
});
