import { afterEach, expect, test, vi } from 'vitest';
import { assemblyOf, inspectWhole } from '../..';
import { DRIVERS } from '../../../testing/drivers';
import { useEngine, writeJob } from '../../../testing/engine';
import { makeFolder } from '../../../testing/folders';

const { engine } = useEngine('pocl', 'oclgrind');
afterEach(() => vi.unstubAllEnvs());

const SOURCE = `#include "curve.h"
kernel void k(global float *a, local float *more) {
  for (int i = get_global_id(0); i < a[0]; i++) { float x = curve(a[i]);
    a[i] = x / a[2]; }
}`;
const JOB = {
  defines: { N: 1 },
  buffers: { a: { type: 'float', shape: [4] } },
  steps: [{ kernel: 'k', global: [1], args: ['a', { local: 100 }] }],
};
const write = () =>
  writeJob(SOURCE, JOB, { 'curve.h': 'float curve(float x) {\n  return x * x;\n}' });

test.each(['pocl', 'oclgrind'])("%s's instructions lead to their lines", async (driver) => {
  const { assembly } = await assemblyOf(engine, {
    file: write(),
    device: DRIVERS[driver],
    lines: true,
  });
  const { text, stretches } = assembly.listings[0];
  const placesOf = (pattern) => {
    const lines = text.split('\n');
    const own = stretches.filter(({ from, to }) => pattern.test(lines.slice(from - 1, to).join()));
    return [...new Set(own.map(({ file, line }) => `${file.replace(/.*\//, '')}:${line}`))];
  };
  expect(placesOf(/mul[sp]s|fmul/)).toEqual(['curve.h:2']);
  expect(placesOf(/div[sp]s|fdiv/)).toEqual(['kernel.cl:4']);
  expect(text).not.toMatch(/tempfile/);
});

test("a CPU has local memory, with the job's arguments, and no registers to tell", async () => {
  const { resources } = await inspectWhole(engine, { file: write(), device: DRIVERS.oclgrind });
  const unknown = { registers: null, spillBytes: null, occupancy: null };
  expect(resources.k).toMatchObject({ ...unknown, localBytes: 400, basis: 'driver' });
});

test.each([
  ['sm_90', /ptxas.*nvidia-cuda-toolkit/],
  ['dg2', /ocloc.*intel-opencl-icd/],
  ['gfx90a', /Assembly for gfx90a needs Clang.*install clang/],
  ['H100', /Did you mean \W+sm_90/],
])('with no compiler, %s says what to get', async (target, said) => {
  for (const name of ['PATH', 'CUDA_PATH', 'ROCM_PATH']) vi.stubEnv(name, makeFolder());
  const { status, problems } = await assemblyOf(engine, { file: write(), target });
  expect([status, JSON.stringify(problems)]).toEqual(['failed', expect.stringMatching(said)]);
});

test("AMD's missing libraries are named", async () => {
  vi.stubEnv('DEVICE_LIB_PATH', makeFolder());
  const { problems } = await assemblyOf(engine, { file: write(), target: 'gfx90a' });
  expect(problems[0].hints[0]).toMatch(/package rocm-device-libs/);
});
