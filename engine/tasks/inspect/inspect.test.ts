import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { clwb, clwbJson } from '../../../testing/clwb';
import { ALL_DRIVERS, DRIVERS } from '../../../testing/drivers';
import { useEngine, writeJob } from '../../../testing/engine';
import { makeFolder, type Files } from '../../../testing/folders';
import { assemblyOf, inspectJob } from '../..';

const { engine, run, values } = useEngine(...ALL_DRIVERS);
const program = (name: string) => resolve('engine/logs/fixtures/programs', name);
const inspect = (source: string, device: string, job = {}, files?: Files) =>
  inspectJob(engine, { file: writeJob(source, { steps: [], ...job }, files), device });
const oneInt = (kernel: string) => ({
  buffers: { dst: { type: 'int', shape: [1] } },
  steps: [{ kernel, global: [1], args: ['dst'] }],
});

describe.each(ALL_DRIVERS)('on %s', (driver) => {
  const device = DRIVERS[driver];

  test('an error lies in the unsaved text of a header, after a BOM, CRLF and non-ASCII', async () => {
    const file = writeJob('#include "a.h"\n', { steps: [], defines: { N: 1 } }, { 'a.h': '' });
    const header = join(dirname(file), 'a.h');
    const texts = { [header]: '\uFEFF// µ\r\n/* 😀é */ int f() { return nope; }\r\n' };
    const { problems } = await inspectJob(engine, { file, texts, device });
    expect(problems).toMatchObject([{ file: header, line: 2, column: 27, endColumn: 31 }]);
  });

  test('a link error is at the call', async () => {
    const { problems } = await inspectJob(engine, { file: program('undefined.cl'), device });
    const message = expect.stringMatching(/^(Cannot find symbol|Un\w+ external).*absent"?$/);
    expect(problems).toMatchObject([{ kind: 'build', line: 2, column: 47, message }]);
  });

  test('a header in a folder with a space is found, and works from a second source with a BOM', async () => {
    const files = {
      'inc dir/gain.h': '#define GAIN 21',
      'second.cl':
        '\uFEFF// µs\r\n#define TWICE(x) \\\r\n  ((x) * 2)\r\n__kernel void k(__global int *dst) { dst[0] = TWICE(GAIN); }\r\n',
    };
    const job = { ...oneInt('k'), sources: ['kernel.cl', 'second.cl'] };
    const { problems } = await inspect('#include "gain.h"', device, job, files);
    const options = problems[0]!.fixes![0]!.job![0]!.value;
    expect(options).toBe('-I "inc dir"');
    const report = await run('#include "gain.h"', { ...job, options }, { device }, files);
    expect(await values(report, 'dst')).toEqual([42]);
  });

  test('the assembly is readable and names the kernel', async () => {
    const request = { file: program('real.cl'), options: '-DREAL=float', device };
    const { assembly } = await assemblyOf(engine, request);
    const title = { pocl: 'Machine code', oclgrind: 'LLVM IR', rusticl: 'SPIR-V' }[driver];
    expect(assembly!.listings[0]).toMatchObject({ title, text: expect.stringContaining('third') });
  });
});

test('the lints come with the assembly too', async () => {
  const file = writeJob('kernel void k(global float *f) { f[0] *= 0.1; }', { steps: [] });
  expect(await assemblyOf(engine, { file, device: DRIVERS.oclgrind })).toMatchObject({
    problems: [{ rule: 'double-literal' }],
    assembly: { listings: [{ title: 'LLVM IR' }] },
  });
});

test('a chain of 1,500 else-ifs does not overflow the stack that the compiler runs on', async () => {
  const chain = Array.from({ length: 1500 }, (_, i) => `if (x == ${i}) dst[0] = ${i};`).join(
    '\nelse ',
  );
  const source = `kernel void k(global int *dst, int x) { ${chain} }`;
  const { status, problems } = await inspect(source, DRIVERS.oclgrind, {
    options: '-cl-opt-disable',
  });
  expect(status).toBe('ok');
  expect(problems).toMatchObject([{ message: expect.stringMatching(/not analysed.*256 MiB/) }]);
});

test('a device without fp64 points to those with it', async () => {
  const request = { file: program('real.cl'), options: '-DREAL=double', device: DRIVERS.rusticl };
  const [first] = (await inspectJob(engine, request)).problems;
  expect(first).toMatchObject({
    line: 2,
    message: expect.stringMatching(/lacks double precision/),
  });
  expect(first!.hints![0]).toContain('Portable Computing Language');
  expect(first!.hints![0]).not.toContain('rusticl');
});

test.each([
  ['dst[0] = threadIdx.x;', /get_local_id/],
  ['dst[0] = sqrtf(2);', /Change sqrtf to sqrt/],
  ['dst[0] = TILE;', /Add it as a define: TILE = 16/],
  ['dst[0] = get_global_linear_id();', /Add -cl-std=CL3.0/],
  ['printf(“µ”); /* – */ printf("–");', /Replace all 2 pasted/],
])('%s gets advice', async (line, advice) => {
  const source = `__kernel void k(__global int *dst) { ${line} }`;
  expect(JSON.stringify((await inspect(source, DRIVERS.rusticl)).problems)).toMatch(advice);
});

describe('clwb inspect', () => {
  const device = ['--device', DRIVERS.oclgrind];

  test('lists kernels with their arguments and limits, and saves the binary', async () => {
    const binary = join(makeFolder(), 'real.bc');
    const args = ['inspect', program('real.cl'), '--options', '-DREAL=int', ...device];
    const { stdout } = await clwb([...args, '--binary', binary]);
    expect(stdout).toMatch(/third\n.*\n +dst +int\* +global[^]*Work-group limit +1,024/);
    expect(readFileSync(binary, 'latin1')).toMatch(/^BC\xC0\xDE/);
    expect(await clwbJson(args)).toMatchObject({
      exit: 0,
      kernels: [{ name: 'third', args: [{ name: 'dst', type: 'int*' }], workGroupSize: 1024 }],
    });
  });

  test('fails with the places of the errors', async () => {
    expect(await clwbJson(['inspect', program('parameters.cl'), ...device])).toMatchObject({
      exit: 1,
      kernels: [],
      problems: [{ line: 1, column: 46 }, { column: 58 }],
    });
  });
});
