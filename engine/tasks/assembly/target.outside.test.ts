import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { assemblyOf } from '../..';
import { clwb, clwbJson } from '../../../testing/clwb';
import { DRIVERS } from '../../../testing/drivers';
import { useEngine, writeJob } from '../../../testing/engine';
import { makeFolder } from '../../../testing/folders';
import { findGpu } from '../../../shared/resources/gpus';

const { engine } = useEngine('oclgrind');

/** Where build/unpack.mjs puts it. */
const OCLOC = resolve('.cache/ocloc/usr');
beforeEach(() => {
  vi.stubEnv('PATH', `${OCLOC}/bin${delimiter}${process.env.PATH}`);
  vi.stubEnv('LD_LIBRARY_PATH', `${OCLOC}/lib/x86_64-linux-gnu`);
});
afterEach(() => vi.unstubAllEnvs());

const SOURCE = `#include "curve.h"
kernel void plain(global float *a, local float *more, int n) {
  local float tile[1024];
  tile[get_local_id(0)] = curve(a[get_global_id(0)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  a[get_global_id(0)] = tile[n] + more[n] * 0.1;
}
#define EACH _Pragma("unroll") for (int j = 0; j < COUNT; j++)
kernel __attribute__((reqd_work_group_size(32, 32, 1))) void hoard(global float *a, int n) {
  float v[COUNT];
  EACH v[j] = a[j + get_global_id(0) * COUNT];
  for (int k = 0; k < n; k++) { EACH v[j] = v[j] * v[(j + 7) % COUNT] + 1; }
  EACH a[j + get_global_id(0) * COUNT] = v[j];
}`;
const JOB = {
  params: { WG: 128 },
  defines: { COUNT: 140 },
  buffers: { a: { type: 'float', shape: [1024] } },
  steps: [{ kernel: 'plain', global: [1024], local: ['WG'], args: ['a', { local: '64 * WG' }, 0] }],
};
const writeAll = () =>
  writeJob(SOURCE, JOB, { 'curve.h': 'static float curve(float x) {\n  return x * x;\n}' });
const compile = (file, target) => assemblyOf(engine, { file, target, device: DRIVERS.oclgrind });

const codeAt = ({ text, stretches }, name, line) =>
  stretches
    .filter((one) => one.file.endsWith(name) && one.line === line)
    .flatMap(({ from, to }) => text.split('\n').slice(from - 1, to))
    .join('\n');

describe.each([
  ['gfx90a', /v_mul_f32/, /s_barrier/, 2 / 32],
  ['gfx1100', /v_mul_f32/, /s_barrier/, 12 / 64],
  ['pvc', /mul /, /sync\.bar/, 8 / 64],
])('%s', (target, product, barrier, occupancy) => {
  test('has figures, lines and lints', async () => {
    const { resources, assembly, problems, build } = await compile(writeAll(), target);
    expect(problems).toMatchObject([{ rule: 'double-literal', line: 6 }]);
    expect(resources.plain).toMatchObject({
      ...{ basis: 'estimate', spillBytes: 0, localBytes: 36 * 1024 },
      ...{ groupSize: 128, occupancy, limitedBy: 'local memory' },
    });
    expect(resources.hoard.groupSize).toBe(1024);
    const { registers, spillBytes } = resources.hoard;
    expect(registers + spillBytes / 4).toBeGreaterThan(140);
    expect(build.kernels[0].args).toHaveLength(3);
    expect(codeAt(assembly.listings[0], 'curve.h', 2)).toMatch(product);
    expect(codeAt(assembly.listings[0], 'kernel.cl', 5)).toMatch(barrier);
  });
});

test.each(['gfx906', 'gfx90a', 'gfx1030'])(
  "the model of %s agrees with Clang's",
  async (target) => {
    const hoard = SOURCE.slice(SOURCE.indexOf('#define')).replace('32, 32', '64, 1');
    const file = writeJob(hoard, { steps: [], defines: { COUNT: 70 } });
    const { resources, assembly } = await compile(file, target);
    const each = Number(/; Occupancy: (\d+)/.exec(Buffer.from(assembly.binary).toString())[1]);
    expect(each).toBeLessThan(findGpu(target).wavesEach);
    expect(resources.hoard.waves).toBe(4 * each);
  },
);

test.each(['gfx1030', 'dg2'])('an error for %s is at its line', async (target) => {
  const file = writeJob('\nkernel void k() { x; }', { steps: [], defines: { N: 1 } });
  expect((await compile(file, target)).problems).toMatchObject([{ line: 2, column: 19 }]);
});

test('a function with no body is an error, where Clang would leave it to a linker', async () => {
  const file = writeJob('int f(int);\nkernel void k(global int *a) { *a = f(1); }', { steps: [] });
  const { problems } = await compile(file, 'gfx90a');
  expect(problems).toMatchObject([{ message: 'The function f is declared, but not defined.' }]);
});

test("a vendor's built-in, which no device here has, costs only the arguments", async () => {
  const source = 'kernel void k(global int *a) { *a = __builtin_amdgcn_readfirstlane(a[1]); }';
  const file = writeJob(source, { steps: [] });
  const { exit, kernels, problems } = await clwbJson(['inspect', file, '--target', 'gfx1030']);
  expect([exit, problems[0].severity]).toEqual([0, 'warning']);
  expect(kernels).toMatchObject([{ name: 'k', args: [], resources: { occupancy: 1 } }]);
});

// Debian has no ptxas, so a script answers with a log that the real one wrote.
test("NVIDIA's assembler gets the required size, and its figures are read", async () => {
  const log = resolve('engine/logs/fixtures/nvidia/spill.log');
  const script = `#!/bin/sh\n[ $1 = --version ] && exec echo release 12.9\ncp program.ptx program.cubin\ncat '${log}'`;
  const folder = makeFolder({ ptxas: script });
  chmodSync(join(folder, 'ptxas'), 0o755);
  const file = writeAll();
  const binary = join(dirname(file), 'given.ptx');
  const env = { PATH: `${folder}${delimiter}${process.env.PATH}` };
  const args = ['inspect', file, '--target', 'sm_90', '--assembly', '--binary', binary];
  const { stdout } = await clwb(args, { env });
  expect(stdout).toMatch(/Spills +1\.98 KiB \(estimated\)/);
  expect(stdout).toMatch(/kernel\.cl:5 {2}barrier\(.*\n\s+bar\.sync/);
  expect(readFileSync(binary, 'utf8')).toMatch(/\.entry hoard\([^)]*\)\n\.reqntid 32, 32, 1/);
});
