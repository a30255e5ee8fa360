import { expect, test } from 'vitest';
import { useEngine } from '../../testing/engine';

const { run, values } = useEngine('SPIRV');

const files = {
  'k.spv': Buffer.from('\x03\x02#\x07kernel void set(global int *x, int n) { *x = n; }'),
};
const job = {
  binary: 'k.spv',
  buffers: { x: { type: 'int', shape: [1] } },
  steps: [{ task: 'set', args: { to: 'x', value: 7 } }],
};

test('SPIR-V without argument info runs once its kernels are declared', async () => {
  const { problems } = await run('', { ...job, sources: undefined }, {}, files);
  expect(problems).toMatchObject([
    { path: ['binary'], hints: [expect.stringContaining('kernel void set(')] },
  ]);
  const report = await run('kernel void set(global int *to, int value) {}', job, {}, files);
  expect(await values(report, 'x')).toEqual([7]);
});
