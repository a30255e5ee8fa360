import type { Bridge } from '../shared/ipc/contract';
import { expect, test } from './app';

declare const clwb: Bridge;

const LENGTH = (3 * 2 ** 30) / 4;

// As `const` and never uploaded, the buffer takes memory only for the pages that are touched.
const files = {
  'ends.cl': `__kernel void ends(__global const volatile uint *large, __global uint *out, ulong n) {
    ((__global uint *)large)[n - 1] = 7;
    *out = large[n - 1];
  }`,
  'ends.clwb.json': JSON.stringify({
    version: 1,
    sources: ['ends.cl'],
    buffers: {
      large: { type: 'uint', shape: [LENGTH], upload: false },
      out: { type: 'uint', shape: [1] },
    },
    steps: [{ kernel: 'ends', global: [1], args: ['large', 'out', LENGTH] }],
    expect: { out: { fill: 7 } },
  }),
};

test("a buffer of 3 GiB survives Electron's allocator", async ({ launch }) => {
  const app = await launch({ files, open: ['ends.clwb.json'] });
  await expect(app.page.locator('.view-lines')).toContainText('ends');
  const request = { file: app.path('ends.clwb.json'), device: 'platform:portable' };
  const report = await app.page.evaluate((request) => clwb.invoke(-1, 'job.run', request), request);
  expect(report).toMatchObject({
    value: { problems: [], buffers: [{ name: 'large', length: LENGTH }, { name: 'out' }] },
  });
});
