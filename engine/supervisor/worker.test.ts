import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLWB } from '../../testing/clwb';
import { useEngine, writeJob } from '../../testing/engine';
import { childrenOf, isAlive } from '../../testing/processes';
import { runJob } from '..';

const { engine, run, values } = useEngine('pocl');

const SOURCE = `
__kernel void stamp(__global int *dst, long pitch) { dst[get_global_id(0) * pitch] = 7; }
__kernel void spin(volatile __global int *dst, long until) { while (dst[0] != until); }
`;
const job = (kernel, value) => ({
  buffers: { dst: { type: 'int', shape: [4] } },
  steps: [{ kernel, global: [4], args: ['dst', value] }],
});

async function expectNextRunToWork() {
  expect(await values(await run(SOURCE, job('stamp', 1)), 'dst')).toEqual([7, 7, 7, 7]);
}

test('a crash is a problem, and keeps the timeline so far', async () => {
  const report = await run(SOURCE, job('stamp', 2 ** 40));
  expect(report.problems).toMatchObject([
    { kind: 'crash', message: expect.stringContaining('SIG') },
  ]);
  expect(report.trace.commands.map(({ label }) => label)).toContain('dst');
  await expectNextRunToWork();
});

test('an endless kernel times out', async () => {
  const report = await run(SOURCE, job('spin', 1), { timeout: 0.3 });
  expect(report.problems).toMatchObject([{ kind: 'timeout' }]);
  await expectNextRunToWork();
});

test('an endless kernel can be stopped', async () => {
  const stop = new AbortController();
  const report = await runJob(
    engine,
    { file: writeJob(SOURCE, job('spin', 1)) },
    { signal: stop.signal, onProgress: ({ phase }) => phase === 'running' && stop.abort() },
  );
  expect(report).toMatchObject({ status: 'failed', stopped: true, problems: [] });
  await expectNextRunToWork();
});

test('a worker inside an endless kernel ends when its parent is killed', async () => {
  const parent = spawn(process.execPath, [CLWB, 'run', writeJob(SOURCE, job('spin', 1))]);
  // The driver loads the compiled kernel just before it enters it.
  const inKernel = (pid) => readFileSync(`/proc/${pid}/maps`, 'utf8').includes('spin.so');
  await expect.poll(() => childrenOf(parent.pid).some(inKernel)).toBe(true);
  const workers = childrenOf(parent.pid);
  parent.kill('SIGKILL');
  await expect.poll(() => workers.filter(isAlive)).toEqual([]);
});
