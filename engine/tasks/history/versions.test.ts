import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { useEngine, writeJob } from '../../../testing/engine';
import { compareVersions, recorded, runJob } from '../..';

const { engine } = useEngine('oclgrind');

const source = (index) => `kernel void k(global const int *in, global int *out) {
  int i = get_global_id(0);
  out[i] = in[${index}];
}`;
const JOB = {
  buffers: { in: { type: 'int', shape: [1024] }, out: { type: 'int', shape: [64] } },
  steps: [{ kernel: 'k', global: [64], local: [64], args: ['in', 'out'] }],
};

test('two profiles differ on the line whose access changed, and a broken version is named', async () => {
  const file = writeJob(source('i'), JOB);
  const kernel = join(dirname(file), 'kernel.cl');
  await recorded(runJob)(engine, { file, texts: { [kernel]: source('16 * i') } }, {});

  const { changes, problems } = await compareVersions(engine, { file, of: 'profile', after: 1 });
  expect(problems).toEqual([]);
  const changed = changes[0].hunks.flat().filter(({ sign }) => sign !== ' ');
  expect(changed.map(({ number, text }) => [number, /Sectors.*\((.*)×/.exec(text)[1] > 1])).toEqual(
    [
      [3, false],
      [3, true],
    ],
  );

  const broken = { file, texts: { [kernel]: 'kernel void k(' }, of: 'assembly', after: 1 };
  expect((await compareVersions(engine, broken)).problems[0].message).toMatch(
    /^There is no assembly of the present text: /,
  );
});
