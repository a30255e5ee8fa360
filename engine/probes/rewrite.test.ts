import { expect, test } from 'vitest';
import { useEngine, writeJob } from '../../testing/engine';
import { generatedJob, generateKernel } from '../../testing/kernel-generator';
import { UNCHANGED, withAndWithoutProbes } from '../../testing/probes';

const { engine } = useEngine('pocl');

test('a generated kernel gives the same outputs with probes, and counts the same calls', async () => {
  const file = writeJob(generateKernel(1, 2), generatedJob(1));
  expect(await withAndWithoutProbes(engine, { file })).toEqual(UNCHANGED);
});
