import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { application, APPLICATIONS } from '../../testing/capture';
import { useEngine, writeJob } from '../../testing/engine';
import { exampleRequest, EXAMPLES } from '../../testing/examples';
import { generatedJob, generateKernel } from '../../testing/kernel-generator';
import { buildWithProbes, UNCHANGED, withAndWithoutProbes } from '../../testing/probes';

const DARKTABLE = '/usr/share/darktable/kernels';
const SLOW = { timeout: 600_000 };

const { engine } = useEngine('pocl');

test.each(EXAMPLES)('the example %s is unchanged by probes', async (name) => {
  expect(await withAndWithoutProbes(engine, exampleRequest(name))).toEqual(UNCHANGED);
});

test.each([2, 3])('so is the kernel generated from seed %i', SLOW, async (seed) => {
  const file = writeJob(generateKernel(seed), generatedJob(seed));
  expect(await withAndWithoutProbes(engine, { file, timeout: 500 })).toEqual(UNCHANGED);
});

test.each(APPLICATIONS)('so are the jobs captured from %s', SLOW, async (name) => {
  const { jobs } = await application(name).capture();
  expect(jobs.length).toBeGreaterThanOrEqual(4);
  for (const file of jobs)
    expect(await withAndWithoutProbes(engine, { file, timeout: 500 })).toEqual(UNCHANGED);
});

test("every kernel of darktable's builds with probes", SLOW, async () => {
  const files = readdirSync(DARKTABLE).filter((name) => name.endsWith('.cl'));
  expect(files.length).toBeGreaterThan(30);
  for (const name of files) {
    const request = { file: join(DARKTABLE, name), options: '-cl-opt-disable' };
    expect([name, await buildWithProbes(engine, request)]).toEqual([name, expect.any(Number)]);
  }
});
