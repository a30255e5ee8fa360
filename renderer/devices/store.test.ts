import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fireEvent } from '@testing-library/dom';
import { expect, onTestFinished, test, vi } from 'vitest';
import { driverEnvironment, type DriverName } from '../../testing/drivers';
import { writeFiles } from '../../testing/folders';
import { filesOf, GOOD, kernel } from '../../testing/jobs';
import { Sshd } from '../../testing/sshd';
import { floating, matching, useWorkbench } from '../../testing/workbench';

// The machine starts with no driver, and the tests install one after another.
const app = useWorkbench();

const driverFile = (name: string) => join(process.env.OCL_ICD_VENDORS, `${name}.icd`);
const install = (name: DriverName, as: string = name) =>
  copyFileSync(join(driverEnvironment(name).OCL_ICD_VENDORS, `${name}.icd`), driverFile(as));

const toolbar = () => app.view('toolbar');
const picked = () => toolbar().value('Device');
const page = () => app.view('devices');
const row = (name) =>
  page()
    .all('row')
    .filter((text) => new RegExp(`${name}(?!_)`).test(text));
const listed = async () => (await page().part('listbox')).all('option');

async function expectRunToGive(value: string) {
  await app.run();
  await app.view('results').shows(value);
}

test('with no driver, the app says how to get one, and then finds it', async () => {
  const first = 'kernel void first(global float *x, float a) { x[0] = a; }';
  const steps = [{ kernel: 'first', global: [4], args: ['x', 2] }];
  await app.open(filesOf(first, { buffers: { x: { type: 'float', shape: [4] } }, steps }), 'k.cl');
  await expect.poll(picked).toBe('No OpenCL device');
  expect(app.problems()).toEqual(matching(/install/i));

  // Before the source has ever been built, so the job has not seen its kernel go.
  app.type(GOOD);
  install('pocl');
  await toolbar().press('Device', 'combobox');
  await floating.press('Look again');
  await floating.part('option', /Portable/);
  await expect.poll(app.problems).toEqual([]);
  await expectRunToGive('4201');
});

test('the Devices page decodes, searches, compares and copies properties', async () => {
  install('oclgrind');
  await app.command('devices.rescan');
  expect(row('CL_DEVICE_TYPE')[0]).toContain('CL_DEVICE_TYPE_CPU');
  expect(row('CL_PLATFORM_NAME')[0]).toContain('Portable Computing Language');

  await page().set('Compare with', 'Oclgrind Simulator');
  expect(row('CL_DEVICE_GLOBAL_MEM_SIZE')[0]).toContain('128 MiB');
  expect(row('CL_DEVICE_ENDIAN_LITTLE')).toHaveLength(1);
  await page().press('Differences only');
  expect(row('CL_DEVICE_ENDIAN_LITTLE')).toHaveLength(0);
  await page().set('Search properties', 'global_mem_size');
  expect(page().all('cell')).toHaveLength(2);

  await page().press('Copy as JSON');
  expect(JSON.parse(await navigator.clipboard.readText())).toMatchObject([
    { CL_DEVICE_TYPE: ['CL_DEVICE_TYPE_CPU'] },
    { CL_DEVICE_NAME: 'Oclgrind Simulator', CL_DEVICE_GLOBAL_MEM_SIZE: 2 ** 27 },
  ]);
});

test('chips and a filter narrow the list, and say what rejected each device', async () => {
  await page().press('gpu');
  expect(await listed()).toEqual(matching(/Oclgrind/));
  await page().set('Filter devices', 'units>=100000');
  expect(page().all('alert')[0]).toContain('is rejected by units>=100000');
  await page().set('Filter devices', 'gpu or');
  expect(page().all('alert')[0]).toContain('column 7');
});

test('Rescan finds a new driver, and the chosen device stays chosen', async () => {
  await page().press(/Oclgrind/, 'option');
  await page().press('Use this device');
  install('rusticl', 'a');
  await page().press('Rescan');
  await expect.poll(listed).toEqual(matching(/Portable/, /rusticl/, /Oclgrind/));
  expect(await picked()).toBe('Oclgrind Simulator');
  await toolbar().press('Device', 'combobox');
  await floating.press(/Automatic/, 'option');
});

test("the picker narrows, and a pick overrides the job's filter", async () => {
  const source = kernel('#ifdef POCL_DEVICE_ADDRESS_BITS\n  out[i] = 7700 + i;\n#endif');
  await app.open(filesOf(source, { device: 'platform:rusticl' }), 'k.cl');
  expect(await picked()).toMatch(/llvmpipe/);
  const picker = await toolbar().field('Device');
  const narrow = (value) => (
    fireEvent.change(picker, { target: { value } }),
    floating.all('option')
  );
  expect(narrow('llvm')).toEqual(matching(/llvmpipe/));
  expect(narrow('mem>=lots')).toEqual([]);
  expect(floating.all('alert')[0]).toContain('mem takes a size');
  expect(narrow('cpu platform:portable')).toEqual(matching(/Portable Computing Language/));
  fireEvent.keyDown(picker, { key: 'Enter' });
  await expectRunToGive('7701');
  await toolbar().press('Device', 'combobox');
  await floating.press(/Automatic/, 'option');
});

test('a driver that does not load is shown with the reason and a cure', async () => {
  writeFiles(process.env.OCL_ICD_VENDORS, { 'gone.icd': 'libgone.so' });
  await app.command('devices.rescan');
  await page().shows(/libgone\.so .* can't be loaded: .*No such file.*Reinstall/);
  rmSync(driverFile('gone'));
  await app.command('devices.rescan');
});

test('stored hosts connect at the start, and a chosen device waits for its host', async () => {
  const sshd = await Sshd.start(driverEnvironment('pocl'));
  onTestFinished(() => sshd.close());
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('CLWB_SSH', sshd.env.CLWB_SSH);
  for (const name of ['pocl', 'oclgrind', 'a']) rmSync(driverFile(name));
  // The sample's own host is switched off, since other tests open it with the real ssh.
  const stored = JSON.parse(readFileSync('e2e/fixtures/settings-v1/hosts.json', 'utf8'));
  stored.value.hosts.push({ name: 'gpu1', connect: true });
  await app.open(filesOf(GOOD, { device: 'host:gpu1 or cpu' }), 'k.cl');
  await app.restart(() => writeFiles(app.userData, { 'settings/hosts.json': stored }));
  await expect.poll(picked).toBe('Choose a device on gpu1');
  expect(app.view('hosts').all('listitem', 'ada@spare:2222')[0]).toContain('Disconnected');
  await (await app.view('hosts').part('listitem', 'gpu1')).press(/CPU/);
  await app.run();

  await app.restart(() => sshd.close());
  await expect.poll(picked).toBe('gpu1: Not connected');
  await sshd.open();
  await expectRunToGive('4201');
  await expect.poll(app.problems).toEqual([]);
});
