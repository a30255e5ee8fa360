import { expect, test } from 'vitest';
import { useWorkbench } from '../../testing/workbench';
import { freshBuild } from '../tasks/build';

const app = useWorkbench('pocl', 'AMD');
const launch = () => app.view('launch');

async function choose(platform: RegExp) {
  const { useDevices } = await import('../devices/store');
  await expect.poll(() => useDevices.getState().listing).toBeDefined();
  const { key } = useDevices.getState().listing.devices.find((d) => platform.test(d.platform));
  useDevices.setState({ pickedKey: key });
  await freshBuild();
}

test('each example says what it is for, and the application is offered to Capture', async () => {
  for (const words of ['SAXPY to run', 'Row sums to debug', 'SGEMM to tune', 'Contrast to capture'])
    await app.view('examples').shows(words);
  await app.command('example:contrast');
  expect(await app.view('capture').value('Command')).toContain('cc main.c -lOpenCL');
  expect(await app.view('capture').value('Folder')).toBe(`${app.userData}/examples/contrast`);
});

test('the launch panel shows the size that an example has on the chosen device', async () => {
  await app.command('example:saxpy');
  await choose(/Portable/);
  await launch().shows('65,536');
  await choose(/amd/);
  await launch().shows('8,388,608');
  expect(launch().text).not.toContain('not defined');

  // Another kernel does not inherit a size that was chosen for this one.
  app.type('kernel void mine(global float *z) { z[get_global_id(0)] = 1; }');
  await freshBuild();
  await expect.poll(() => launch().value('Param N'), { timeout: 20_000 }).toMatch(/^\d{1,6}$/);
});
