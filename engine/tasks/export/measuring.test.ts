import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { TARGET_NAMES } from '../../../shared/export';
import { useEngine, writeJob } from '../../../testing/engine';
import { runExported } from '../../../testing/export';
import { makeFolder } from '../../../testing/folders';
import { exportJob } from '../..';

const { engine } = useEngine('oclgrind', 'rusticl');

const SOURCE = `kernel void twice(global const int *in, global int *out) { out[get_global_id(0)] += 2 * in[get_global_id(0)]; }
kernel void slow(global volatile int *x) { for (int i = 0; i < 5000; i++) x[0] += 0; }`;
const JOB = {
  device: 'simulator',
  buffers: {
    a: { type: 'int', shape: [3], init: { values: [1, 2, 3] } },
    b: { type: 'int', shape: [3] },
    unused$: { type: 'uchar2', shape: [1], init: { fill: 7 } },
  },
  steps: [
    { write: 'a' },
    {
      repeat: 3,
      steps: [{ kernel: 'twice', global: [3], args: ['a', 'b'], id: 'done' }, { swap: ['a', 'b'] }],
    },
    { task: 'slow', args: ['a'], after: ['done'] },
    { read: 'a' },
  ],
};
const file = writeJob(SOURCE, JOB);

test.each(TARGET_NAMES)('a program in %s times its kernels and dumps its buffers', async (to) => {
  const out = makeFolder();
  expect((await exportJob(engine, { file, to, out })).problems).toEqual([]);
  const dumped = join(makeFolder(), 'new');
  // The folder is named from where the program is started, and not from where it lies.
  const { status, stdout } = await runExported(
    out,
    to,
    '--runs',
    '3',
    '--dump',
    relative('.', dumped),
  );
  const [, twice, slow] =
    /twice: median (\S+) us.*Launches: 3. Runs: 3.\nslow: median (\S+) us.*Launches: 1/.exec(
      stdout,
    );
  expect([status, +twice > 0, +slow > 0]).toEqual([0, true, true]);

  // Each timed run starts afresh, so the results are those of one.
  const bytes = (name) => Uint8Array.from(readFileSync(join(dumped, name)));
  expect([...new Int32Array(bytes('a.bin').buffer)]).toEqual([12, 24, 36]);
  expect([...new Int32Array(bytes('b.bin').buffer)]).toEqual([5, 10, 15]);
  expect([...bytes('unused_.bin')]).toEqual([7, 7]);

  expect((await runExported(out, to, '--time', 'rusticl')).stdout).toContain(
    'twice: the driver gives no usable times.',
  );
  expect((await runExported(out, to, '--runs', '0')).stderr).toMatch(/count from 1 to/);
});
