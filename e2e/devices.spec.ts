import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { driverEnvironment } from '../testing/drivers';
import { expect, shareApp, test } from './app';
import { panel, problemRows, run } from './workbench';

const env = driverEnvironment('pocl', 'oclgrind');
const app = shareApp({
  env,
  files: {
    'one.cl': 'kernel void one(global int *x) { x[get_global_id(0)] = 1; }',
    'one.clwb.json': JSON.stringify({
      version: 1,
      sources: ['one.cl'],
      buffers: { x: { type: 'int', shape: [10] } },
      steps: [{ kernel: 'one', global: [10], local: [4], args: ['x'] }],
    }),
  },
  open: ['one.clwb.json'],
});

const view = () => panel(app().page, 'Devices');
const devices = () => view().getByRole('listbox').getByRole('option');
const button = (name) => view().getByRole('button', { name, exact: true });
const row = (name) => view().getByRole('row', { name: new RegExp(`${name}\\b`) });

test("a problem's code opens its entry in the error reference, which can be searched", async () => {
  const { page } = app();
  await expect(page.getByRole('combobox', { name: 'Device' })).toHaveValue(/pthread|cpu/);
  await run(page);
  await problemRows(page)
    .getByRole('button', { name: 'CL_INVALID_WORK_GROUP_SIZE' })
    .first()
    .click();
  const entry = panel(page, 'OpenCL Errors').getByRole('article');
  await expect(entry).toContainText('The local size does not divide the global size');
  await expect(page.getByLabel('Search errors')).toBeFocused();
  await page.keyboard.type('invalid arg');
  await page.keyboard.press('ArrowDown');
  await expect(entry).toHaveAccessibleName('CL_INVALID_ARG_VALUE');
  await page.getByLabel('Search errors').fill('0xFFFFFFFB');
  await expect(entry).toHaveAccessibleName('CL_OUT_OF_RESOURCES');
});

test('the Devices page decodes, searches, compares and copies properties', async () => {
  const { page } = app();
  await page.getByRole('button', { name: 'Device properties' }).click();
  await expect(row('CL_DEVICE_TYPE')).toContainText('CL_DEVICE_TYPE_CPU');
  await expect(row('CL_PLATFORM_NAME')).toContainText('Portable Computing Language');

  await view().getByLabel('Compare with').selectOption({ label: 'Oclgrind Simulator' });
  await expect(row('CL_DEVICE_GLOBAL_MEM_SIZE')).toContainText('128 MiB');
  await expect(row('CL_DEVICE_ENDIAN_LITTLE')).toHaveCount(1);
  await button('Differences only').click();
  await expect(row('CL_DEVICE_ENDIAN_LITTLE')).toHaveCount(0);
  await view().getByLabel('Search properties').fill('global_mem_size');
  await expect(view().getByRole('cell')).toHaveCount(2);

  // The system's clipboard is shared with whatever else runs on this display.
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void Object.assign(window, { copied: text });
  });
  await button('Copy as JSON').click();
  expect(JSON.parse(await page.evaluate('window.copied'))).toMatchObject([
    { CL_DEVICE_TYPE: ['CL_DEVICE_TYPE_CPU'] },
    { CL_DEVICE_NAME: 'Oclgrind Simulator', CL_DEVICE_GLOBAL_MEM_SIZE: 2 ** 27 },
  ]);
});

test('chips and a filter narrow the list, and say what rejected each device', async () => {
  await button('gpu').click();
  await expect(devices()).toHaveText([/Oclgrind/]);
  await view().getByLabel('Filter devices').fill('units>=100000');
  await expect(view().getByRole('alert')).toContainText('is rejected by units>=100000');
  await view().getByLabel('Filter devices').fill('gpu or');
  await expect(view().getByRole('alert')).toContainText('column 7');
  await view().getByLabel('Filter devices').clear();
  await button('gpu').click();
});

test('Rescan finds a new driver, and the chosen device stays chosen', async () => {
  await devices().filter({ hasText: 'Oclgrind' }).click();
  await button('Use this device').click();
  const added = join(driverEnvironment('rusticl').OCL_ICD_VENDORS, 'rusticl.icd');
  copyFileSync(added, join(env.OCL_ICD_VENDORS, 'a.icd'));
  await button('Rescan').click();
  await expect(devices()).toHaveText([/Portable/, /rusticl/, /Oclgrind/]);
  const picker = app().page.getByRole('combobox', { name: 'Device', exact: true });
  await expect(picker).toHaveValue('Oclgrind Simulator');
});
