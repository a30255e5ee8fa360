import { expect, test } from 'vitest';
import { filesOf, GOOD } from '../../testing/jobs';
import { useWorkbench } from '../../testing/workbench';
import { useDevices } from '../devices/store';

/** rusticl alone has no doubles. */
const DRIFT = `kernel void drift(global float *near, global int *far) {
  int i = get_global_id(0), odd = 1;
#ifdef cl_khr_fp64
  odd = 0;
#endif
  near[i] = as_float(as_int(i + 1.0f) + odd * (i % 7 == 0 && i > 500) * 2);
  far[i] = i + odd * (i == 640);
}`;

const app = useWorkbench('pocl', 'rusticl');

test('Compare shows times, where outputs differ, the inputs there, the simulator, and a device that fails', async () => {
  const buffers = {
    seed: { type: 'int', shape: [1000], init: { expr: '2 * i' } },
    table: { type: 'int', shape: [10] },
    near: { type: 'float', shape: [1000] },
    far: { type: 'int', shape: [1000] },
  };
  const steps = [{ kernel: 'drift', global: [1000], local: [8], args: ['near', 'far'] }];
  await app.open(filesOf(DRIFT, { buffers, steps }), 'k.cl');
  const view = app.view('compare');
  const devices = await view.part('table', 'Devices');
  const device = (name) => devices.all('row', name)[0];
  await devices.shows('llvmpipe');
  await app.command('compare.start');
  expect(device(/llvmpipe/)).toMatch(/host clock.*(slower|faster).*Different/);
  expect(app.status()).toBe('Outputs differ');
  expect(view.all('group', 'near')[0]).toContain('by up to 2 ULP');
  expect(view.all('row', /far\[640\] 641 640/)).toHaveLength(1);

  const element = await view.part('table', 'Values at the element');
  await element.shows(/far\[640\].*\(reference\)640llvmpipe.*641Inputs.*seed\[640\]1280$/);
  await view.shows('There is no such place in table');
  await (await view.part('group', /^far \(llvmpipe\) − reference/)).shows('[640] Δ +1');
  await view.press('near[504]');
  await view.shows(/near\[504\].*505llvmpipe.*505\.00006.*seed\[504\]1008/);

  await view.press('Compare with the simulator');
  await app.idle();
  expect(device(/Oclgrind/)).toContain('Identical');
  await view.shows(/641Oclgrind Simulator640/);
  await view.press(/^Oclgrind/, 'checkbox');

  await view.set('ULP', '2');
  await view.press(/llvmpipe/, 'radio');
  await view.press('Run on each device');
  await app.idle();
  expect(device(/Portable/)).toContain('Within tolerance');
  expect(view.all('row', /far\[640\] 640 641/)).toHaveLength(1);

  await app.show('k.cl');
  app.type(DRIFT.replace('odd = 1;', 'odd = 1; double wide;'));
  await view.shows('The job has changed since this comparison.');
  await app.command('compare.start');
  expect(device(/llvmpipe/)).toContain('Failed');
  expect(device(/Portable/)).toContain('Reference');
  expect(view.all('listitem')[0]).toContain('k.cl:2');
  const stored = JSON.parse(app.read(`${app.userData}/settings/compare.json`));
  expect(stored.value.keys).toHaveLength(2);

  await view.press(/llvmpipe/, 'checkbox');
  await view.press(/Portable/, 'checkbox');
  await app.command('compare.start');
  expect(view.text).toMatch(/Tick two devices.*Nothing compared yet/);
});

test('Results says when it shows the run on another device than the chosen one', async () => {
  const [first, second] = useDevices.getState().listing.devices;
  await app.open(filesOf(GOOD), 'k.cl');
  useDevices.setState({ pickedKey: first.key });
  await app.run();
  const notes = () => app.view('results').all('note');
  expect(notes()).toEqual([]);
  useDevices.setState({ pickedKey: second.key });
  await expect.poll(notes).toEqual([expect.stringContaining(`the run on ${first.name}`)]);
});
