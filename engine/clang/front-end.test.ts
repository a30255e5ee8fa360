import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { programOf, useFrontEnd } from '../../testing/analysis';
import { useEngine } from '../../testing/engine';
import { makeFolder } from '../../testing/folders';
import { analyseProgram } from '../pipeline';
import { Stopped } from '../supervisor/failures';
import { integerOf } from './constant';
import { findClang } from './find';
import { initialValueOf, nodesIn } from './tree';

const { frontEnd, analyse } = useFrontEnd();
const { engine } = useEngine('pocl', 'oclgrind');

const nodes = (analysis) => analysis.declarations.flatMap(nodesIn);
const named = (analysis, name, kind = 'Decl') =>
  nodes(analysis).find((node) => node.name === name && node.kind.endsWith(kind));

describe('the tree', () => {
  test('has types with their typedefs resolved', async () => {
    const analysis = await analyse(`
      typedef float real;
      typedef struct { real a; int b[3]; } Cell;
      struct Link { struct { uchar4 c; } inner; };
      kernel void k(global const real *restrict p, global Cell *cells, image2d_t im, struct Link link) {
        local unsigned short tile[4][2 * 3];
        local ushort (*row)[6] = tile;
        { typedef long real; real shadowed; }
        real after; size_t size; signed char small; real *list[2];
        float2 pair = ((float4)(1.0f)).zw;
        link.inner.c.x = cells->b[1];
      }`);
    const type = (name) => named(analysis, name).type;
    const scalar = (name) => ({ kind: 'scalar', name });
    expect(analysis.diagnostics).toEqual([]);
    expect(type('p').target).toMatchObject({ ...scalar('float'), space: 'global', const: true });
    expect(type('cells').target.declaration.children.map(({ name }) => name)).toEqual(['a', 'b']);
    expect(type('im')).toMatchObject({ kind: 'other', name: 'image2d_t' });
    const row = { kind: 'array', length: 6, element: { ...scalar('ushort'), space: 'local' } };
    expect(type('tile')).toMatchObject({ length: 4, space: 'local', element: row });
    expect(type('row')).toMatchObject({ kind: 'pointer', target: row });
    expect(type('list')).toMatchObject({ length: 2, element: { target: scalar('float') } });
    expect(['shadowed', 'after', 'size', 'small'].map(type)).toMatchObject(
      ['long', 'float', 'ulong', 'char'].map(scalar),
    );
    expect(type('inner').declaration.children[0].type).toMatchObject({
      kind: 'vector',
      length: 4,
      element: scalar('uchar'),
    });
    expect(named(analysis, 'zw', 'Expr').type.length).toBe(2);
    expect(named(analysis, 'b', 'MemberExpr').target).toBe(named(analysis, 'b'));
  });

  test('has positions through macros and unsaved headers, in characters', async () => {
    const analysis = await analyse(
      '#include "h.h"\r\nkernel void k(global int *p) {\r\n  /* größe */ *p = TWICE(helper(N));\r\n}',
      {
        files: { 'h.h': '#define TWICE(x) (bias + (x))\nconstant int bias = 1;\nint helper(int);' },
        defines: { N: '7' },
      },
    );
    const [call, bias] = ['helper', 'bias'].map((name) => named(analysis, name, 'RefExpr'));
    expect(analysis.placeOf(call)).toEqual({
      file: '/src/k.cl',
      line: 3,
      column: 26,
      endColumn: 32,
    });
    expect(analysis.placeOf(call.target)).toMatchObject({ file: '/src/h.h', line: 3, column: 5 });
    expect(analysis.placeOf(bias)).toMatchObject({ file: '/src/k.cl', line: 3, column: 20 });
    expect(analysis.locate(bias.begin.spelling)).toMatchObject({ file: '/src/h.h', column: 19 });
    const seven = nodes(analysis).find(({ value }) => value === '7');
    expect(analysis.locate(seven.begin.spelling)).toEqual({ path: ['defines', 'N'] });
  });

  test('gives the values of constants, as C has them', async () => {
    const analysis = await analyse(`enum { A = 3, B, C };
      kernel void k(int n) { const int self = self; const uint big = -1;
        int a = C * 2 - 'a', b = big >> 28, c = (uchar)300, d = 1 / 0, e = n, f = self, g = 0 && n; }`);
    const values = [...'abcdefg'].map((name) => integerOf(initialValueOf(named(analysis, name))));
    expect(values).toEqual([-87n, 15n, 44n, undefined, undefined, undefined, 0n]);
  });

  test('is there for broken code', async () => {
    const analysis = await analyse('kernel void k(global int *p) { p[0] = nope; p[1] = 2; }');
    expect(analysis.diagnostics).toMatchObject([{ level: 'error', place: { line: 1 } }]);
    expect(nodes(analysis).filter(({ kind }) => kind === 'ArraySubscriptExpr')).toHaveLength(2);
  });
});

test("follows the device's version and extensions, and the options", async () => {
  const tests = {
    doubles: 'defined cl_khr_fp64',
    vendor: 'defined cl_nv_pragma_unroll',
    newer: '__OPENCL_C_VERSION__ >= 200',
    device3: '__OPENCL_VERSION__ == 300',
    fast: 'defined __FAST_RELAXED_MATH__',
  };
  const text = Object.entries(tests)
    .map(([name, test]) => `#if ${test}\nkernel void ${name}() {}\n#endif\n`)
    .join('');
  const kernels = async (setting) => (await analyse(text, setting)).kernels.map(({ name }) => name);
  expect(await kernels({})).toEqual(['doubles']);
  expect(
    await kernels({
      device: { fp64: false, extensions: ['cl_nv_pragma_unroll'], version: { major: 3, minor: 0 } },
      options: '-cl-std=CL3.0 -cl-fast-relaxed-math -cl-nv-verbose',
    }),
  ).toEqual(['vendor', 'newer', 'device3', 'fast']);
});

test("takes a driver's own macros from that driver", async () => {
  const { program } = programOf(`#if POCL_DEVICE_ADDRESS_BITS == 64\nkernel void pocl() {}\n#endif
    #ifdef __SPIR__\nkernel void spir() {}\n#endif`);
  const { devices } = await engine.devices();
  const seen = async (simulator) => {
    const device = devices.find((one) => one.simulator === simulator);
    return (await analyseProgram({ engine }, program, device)).kernels.map(({ name }) => name);
  };
  expect([await seen(false), await seen(true)]).toEqual([['pocl'], ['spir']]);
});

test('reads a program once, and one caller who leaves does not stop another', async () => {
  const request = programOf('kernel void once() {}');
  const leaving = new AbortController();
  const [left, stayed] = [{ ...request, signal: leaving.signal }, request].map((one) =>
    frontEnd.analyse(one),
  );
  setImmediate(() => leaving.abort());
  await expect(left).rejects.toBeInstanceOf(Stopped);
  expect((await frontEnd.analyse(request)).declarations).toBe((await stayed).declarations);
});

test('a program that was cancelled can be read again', async () => {
  const request = programOf('kernel void again() {}');
  await expect(frontEnd.analyse({ ...request, signal: AbortSignal.abort() })).rejects.toThrow();
  expect((await frontEnd.analyse(request)).kernels).toHaveLength(1);
});

test('past the limit, one message says so', async () => {
  const sum = Array(3000).fill('p[1]').join(' + ');
  await expect(analyse(`kernel void k(global int *p) { *p = ${sum}; }`)).rejects.toThrow(
    /^The kernels' bodies were not analysed: .*deeply nested.*256 MiB\.$/,
  );
});

test('a Clang that is missing or too old is named, and a newer one is taken', async () => {
  const says = (version) => `#!/bin/sh\necho "Debian clang version ${version}.0.1"`;
  const [old, both] = [{ clang: says(11) }, { clang: says(11), 'clang-16': says(16) }].map(
    (files) => {
      const folder = makeFolder(files);
      for (const name of Object.keys(files)) chmodSync(join(folder, name), 0o755);
      return folder;
    },
  );
  await expect(findClang({ PATH: '' })).rejects.toThrow(/Clang 14 or newer, but it was not found/);
  await expect(findClang({ PATH: old })).rejects.toThrow(/clang is version 11/);
  await expect(findClang({ CLWB_CLANG: '/no/clang' })).rejects.toThrow(/CLWB_CLANG names \/no/);
  expect(await findClang({ PATH: both })).toBe(join(both, 'clang-16'));
});
