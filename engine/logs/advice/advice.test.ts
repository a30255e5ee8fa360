import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inspectJob } from '../..';
import { applyJobEdits } from '../../../shared/job/edit';
import { isError } from '../../../shared/problem';
import { useEngine, writeJob } from '../../../testing/engine';
import { addOption } from './rule';

const { engine } = useEngine('oclgrind');

const kernel = (body, before = '') => `${before}\nkernel void k(global float *dst) {\n${body}\n}`;
const errorsOf = async (file) => (await inspectJob(engine, { file })).problems.filter(isError);
const build = (source, files?, job?) => errorsOf(writeJob(source, { steps: [], ...job }, files));
const fixesOf = (problems) => problems.flatMap(({ fixes = [] }) => fixes);

test.each([
  [kernel('local float a[TILE][TILE + 1]; dst[0] = min(TILE, 2) * TILE;'), 'TILE = 16'],
  [kernel('local float tile[4]; dst[0] = tile[TILE % 4];'), 'TILE = 16'],
  [kernel('dst[0] = (N) - AT(1);', '#define AT(i) dst[i * N]'), 'N = 16'],
  [kernel('real x = dst[0]; const real *p = &x; dst[1] = *p * sizeof(real);'), 'real = float'],
  [kernel('dst[0] = (REAL)(1) / 3;'), 'REAL = float'],
  [kernel('dst[0] = twice(1);', 'inline T twice(const T v) { return v + v; }'), 'T = float'],
  [kernel('INDEX i = get_global_id(0); dst[i] = 1;'), 'INDEX = int'],
  [kernel('word w = 5; dst[0] = w >> 1;', 'typedef WORD word;'), 'WORD = int'],
  [kernel('real4 v = vload4(0, dst); dst[0] = dot(v, v);'), 'real4 = float4'],
  ['kernel void k(global COUNT *n) { atomic_add(&n[0], 1); }', 'COUNT = int'],
])('the define that is offered cures the program: %#', async (source, define) => {
  const file = writeJob(source, { steps: [] });
  const fix = fixesOf(await errorsOf(file)).find(({ job }) => job);
  expect(fix.title).toBe(`Add it as a define: ${define}`);
  writeFileSync(file, applyJobEdits(readFileSync(file, 'utf8'), fix.job));
  expect(await errorsOf(file)).toEqual([]);
});

test.each([
  ['a struct', kernel('Particle p; p.mass = 1;')],
  ['a struct behind a pointer', 'kernel void k(global Body *b) { b[0].mass = 1; }'],
  ['a vector', kernel('vec v = 0; dst[0] = v.x;', 'typedef VEC vec;')],
  ['an address space', 'kernel void k(GLOBAL_AS float *dst) {}'],
  ['a qualifier', kernel('', 'DECLSPEC void f() {}')],
  ["a vector's literal", kernel('vstore2((VEC)(1, 2), 0, dst);')],
  ['an image', 'kernel void k(read_only IMAGE src) {}'],
  ['the labels of a switch', kernel('switch (1) { case ADD: case SUB: break; }')],
  ['a format', kernel('printf(FORMAT, 1);')],
  ['a statement', kernel('BODY')],
  ['a misspelt type', kernel('flaot x = 1;')],
  ['a table', kernel('dst[0] = WEIGHTS[1];')],
  ['a variable', kernel('SUM = 1;')],
  ['a variable out of scope', kernel('{ int N = 1; }\ndst[0] = N;')],
  ['a macro that is defined later', kernel('dst[0] = GAIN;\n#define GAIN 2')],
  ["a string's prefix", kernel('printf(R"(a)");')],
])('no define is offered for %s', async (_, source) => {
  const errors = await build(source);
  expect(errors).not.toEqual([]);
  expect(fixesOf(errors).filter(({ job }) => job)).toEqual([]);
});

test.each([
  [
    'has code in C++',
    kernel('dst[0] = twice(1.f);', 'template <typename T> T twice(T v) { return v + v; }'),
  ],
  ['has code in C++', kernel('', 'namespace maths {\nfloat f() { return 1; }\n}')],
  ['has code in C++', kernel('', 'void clear(float &v) { v = 0; }')],
  ['has code in C++', '#include <vector>\nint main() {}'],
  ['has code in CUDA or HIP', 'extern "C" __global__ void k(float *x) {\nx[threadIdx.x] = N;\n}'],
  ['is a Metal shader', '#include <metal_stdlib>\nusing namespace metal;'],
  ['is a GLSL shader', '#version 450\nlayout(local_size_x = 64) in;\nvoid main() {}'],
  ['is an HLSL shader', 'RWStructuredBuffer<float> X;\n[numthreads(64, 1, 1)]\nvoid main() {}'],
  ['is a WGSL shader', '@compute @workgroup_size(64)\nfn main() {}'],
  ["is NVIDIA's PTX assembly", '// Generated\n.version 8.0\n.target sm_90'],
  ['is SPIR-V assembly', '; SPIR-V\n; Version: 1.0\n  OpCapability Kernel'],
  ['is LLVM IR', '; ModuleID = "k"\nsource_filename = "k"'],
  ['is a web page', '<!DOCTYPE html>\n<html></html>'],
  ['is a pointer of Git LFS', 'version https://git-lfs.github.com/spec/v1\nsize 12'],
])('a file that %s is told so: %#', async (what, source) => {
  const errors = await build(source);
  expect(errors[0].message).toContain(`kernel.cl ${what}, not OpenCL C`);
  expect(fixesOf(errors)).toEqual([]);
  if (what.startsWith('is')) expect(errors).toHaveLength(1);
});

test('another language in a dead branch or a comment is not blamed', async () => {
  const dead = '#ifdef __CUDACC__\ntemplate <int N> __global__ void k();\n#endif';
  const errors = await build(kernel('dst[0] = 1 +; // as std::plus does', dead));
  expect(errors).toMatchObject([{ message: 'expected expression' }]);
});

test.each([
  ['a string', kernel('printf("a::b <<<%d>>>", 1 +);')],
  ['a macro', kernel('', '#define __device__\n__device__ int f() { return 1 +; }')],
  ['a header with no extension', '#include <config>'],
])('%s is not taken for another language', async (_, source) => {
  expect((await build(source))[0].message).not.toContain('not OpenCL C');
});

test('a missing header is offered each folder that has one, or its spelling on the disk', async () => {
  const files = {
    'single/math.h': '',
    'double/math.h': '',
    'inc/Gain.h': '',
    'a.h': '#include "a.h"',
  };
  expect(fixesOf(await build('#include "math.h"', files)).map(({ job }) => job[0].value)).toEqual([
    '-I double',
    '-I single',
  ]);
  expect((await build('#include "INC\\gain.h"', files))[0].hints[0]).toContain('"inc/Gain.h"');
  expect((await build('#include <stdio.h>', files))[0].hints[0]).toContain("host's headers");
  expect((await build('#include "a.h"', files))[0].hints[0]).toContain('#pragma once');
});

test("only C's own functions lose their f", async () => {
  const errors = await build(kernel('dst[0] = fabsf(dst[0]) + absf(dst[0]);'));
  expect(fixesOf(errors).map(({ title }) => title)).not.toContain('Change absf to abs');
  expect(fixesOf(errors).map(({ title }) => title)).toContain('Change fabsf to fabs');
});

test('a newer standard replaces the one that the job names', () => {
  const { job } = addOption('-cl-std=CL3.0', { spec: { options: '-cl-std=CL1.2 -w' } } as never);
  expect(job).toEqual([{ path: ['options'], value: '-w -cl-std=CL3.0' }]);
});
