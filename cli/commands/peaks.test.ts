import { afterAll, expect, it } from 'vitest';
import { clwb, clwbJson } from '../../testing/clwb';
import { driverEnvironment } from '../../testing/drivers';
import { removeFolders } from '../../testing/folders';

afterAll(removeFolders);
const options = { env: driverEnvironment('oclgrind') };
const BENCH = ['bench', 'examples/saxpy/saxpy.clwb.json', '--set', 'N=256', '--max-time', '0.01'];

it('measures once, and then places benched kernels on the roofline', async () => {
  const none = await clwb(['peaks', '--remembered'], options);
  expect(none).toMatchObject({ status: 1, stderr: expect.stringContaining('No peaks are') });
  expect((await clwb(BENCH, options)).stdout).toContain('After "clwb peaks"');

  const { exit, peaks, caveats } = await clwbJson(['peaks'], options);
  expect([exit, caveats]).toEqual([0, [expect.stringContaining('interprets kernels')]]);
  expect((await clwbJson(['peaks', '--remembered'], options)).peaks).toEqual(peaks);
  const { stdout } = await clwb(['peaks', '--remembered'], options);
  expect(stdout).toMatch(/Arithmetic +fp32 +[\d.]+ \w?FLOP\/s +2 chains of float16/);

  const { roofline, kernels } = await clwbJson(BENCH, options);
  expect(roofline).toMatchObject([{ name: 'saxpy', intensity: 1 / 6, ns: kernels[0].medianNs }]);
  expect((await clwb(BENCH, options)).stdout).toMatch(/Roofline\nsaxpy: .* at 0\.167 FLOP\/B/);
});

it('exits with 3 when no device matches', async () => {
  expect(await clwbJson(['peaks', '--device', 'name:absent'], options)).toMatchObject({ exit: 3 });
});
