import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, shareApp, test } from './app';
import {
  editorLines,
  fileTab,
  panel,
  pasteOver,
  problemRows,
  run,
  runButton,
  runStatus,
} from './workbench';

const kernel = (body: string) =>
  `kernel void k(global volatile int *out) {\n  int i = get_global_id(0);\n  ${body}\n}\n`;

const GOOD = kernel('out[i] = 4200 + i;');

const JOB = {
  version: 1,
  sources: ['k.cl'],
  buffers: { out: { type: 'int', shape: [4] } },
  steps: [{ kernel: 'k', global: [4], args: ['out'] }],
};

test.describe('from the first launch', () => {
  const app = shareApp();
  const results = () => panel(app().page, 'Results');
  const value = (text: string) => results().getByText(text, { exact: true });

  async function expectNextRunToWork() {
    const { page } = app();
    await pasteOver(page, GOOD);
    await run(page);
    await expect(runStatus(page)).toContainText('Kernel');
    await expect(value('4201')).toBeVisible();
  }

  test('one press of Run shows results and the timeline', async () => {
    const { page } = app();
    await expect(page.getByRole('combobox', { name: 'Device' })).not.toHaveValue(/^(Looking|No )/);
    await run(page);
    await expect(runStatus(page)).toHaveText(/^Kernel [\d.]+ [nµm]?s$/);
    await expect(
      results()
        .getByText(/^2\.\d+$/)
        .first(),
    ).toBeVisible();
    await expect(panel(page, 'Timeline').locator('canvas').first()).toBeVisible();
    await expect(page.getByText(/^Built in/)).toBeVisible();
  });

  test('a pasted kernel runs on Ctrl+Enter at once, and an edit gives a new result', async () => {
    const { page } = app();
    await pasteOver(page, GOOD);
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(value('4201')).toBeVisible();

    await editorLines(page).getByText('4200').dblclick();
    await page.keyboard.type('7700');
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(value('7701')).toBeVisible();
    await expect(page.locator('.view-line')).toHaveCount(GOOD.split('\n').length);
  });

  test('a build error is a row and a squiggle, also after wide characters', async () => {
    const { page } = app();
    await pasteOver(page, kernel('/* é😀 */ out[i] = missing;'));
    await run(page);
    await expect(runStatus(page)).toHaveText('Run failed');
    const row = problemRows(page).filter({ hasText: 'missing' });
    await expect(row).toHaveCount(1);
    await expect(row).toContainText('saxpy.cl:3:21');

    await fileTab(page, 'saxpy.clwb.json').click();
    await row.getByText('missing').click();
    await expect(page.getByText('Line 3, column 21')).toBeVisible();
    const [squiggle, cursor] = [page.locator('.squiggly-error'), page.locator('.cursor')];
    const left = async (element: typeof cursor) => (await element.boundingBox())?.x ?? NaN;
    await expect
      .poll(async () => Math.abs((await left(squiggle)) - (await left(cursor))))
      .toBeLessThan(3);

    await pasteOver(page, GOOD);
    await expect(problemRows(page)).toHaveCount(0);
    await expect(squiggle).toHaveCount(0);
  });

  test('printf and compiler warnings reach Output', async () => {
    const { page } = app();
    await pasteOver(page, `#warning careful\n${kernel('if (i == 3) printf("<b>item %d\\n", i);')}`);
    await run(page);
    await page.getByRole('tab', { name: 'Output' }).click();
    await expect(page.getByRole('region', { name: 'Kernel printf' })).toContainText('<b>item 3');
    await expect(page.getByRole('region', { name: 'Build log' })).toContainText('careful');
  });

  test('a crash keeps the text, and the next run works', async () => {
    const { page } = app();
    await pasteOver(page, kernel('out[(1L << 44) + i] = 1;'));
    await run(page);
    await expect(problemRows(page).getByText('crash', { exact: true })).toBeVisible();
    await expect(editorLines(page)).toContainText('1L << 44');
    await expectNextRunToWork();
  });

  test('an endless kernel yields to Stop, and to the timeout', async () => {
    const { page } = app();
    await pasteOver(page, kernel('for (;;) out[i] = 1;'));
    await runButton(page).click();
    await expect(runStatus(page)).toHaveText('Running');
    await page.getByRole('button', { name: 'Stop' }).click();
    await expect(runStatus(page)).toHaveText('Stopped');

    const timeout = page.getByLabel('Timeout');
    await timeout.fill('0.5');
    await timeout.press('ControlOrMeta+Enter');
    await expect(problemRows(page).getByText('timeout', { exact: true })).toBeVisible();
    await timeout.fill('60');
    await expectNextRunToWork();
  });

  test('an OpenCL error gives its name, its meaning and the call', async () => {
    const { page } = app();
    await fileTab(page, 'saxpy.clwb.json').click();
    await pasteOver(page, JSON.stringify({ ...JOB, sources: ['saxpy.cl'], options: '-bogus' }));
    await run(page);
    await expect(problemRows(page)).toContainText([/CL_INVALID_BUILD_OPTIONS \(-43\)/]);
    await expect(problemRows(page)).toContainText([/option.*from clBuildProgram/s]);
  });

  test('a mistake in the job points at its place', async () => {
    const { page } = app();
    await fileTab(page, 'saxpy.clwb.json').click();
    await pasteOver(page, '{\n  "version": 1,\n  "sources": ["saxpy.cl"],\n  "stepz": []\n}');
    await run(page);
    await expect(problemRows(page).filter({ hasText: 'stepz' })).toContainText('saxpy.clwb.json:4');
    await expect(page.locator('.squiggly-error').first()).toBeVisible();
  });
});

test.describe('with other drivers', () => {
  let vendors: string;
  test.beforeEach(() => {
    vendors = fs.mkdtempSync(join(tmpdir(), 'clwb-vendors-'));
  });
  test.afterEach(() => fs.rmSync(vendors, { recursive: true }));

  test('with none, the app says how to get one, and then finds it', async ({ launch }) => {
    const { page } = await launch({ env: { OCL_ICD_VENDORS: vendors } });
    const picker = page.getByRole('combobox', { name: 'Device' });
    await expect(picker).toHaveValue('No OpenCL device');
    await expect(problemRows(page)).toHaveCount(1);
    await expect(problemRows(page)).toContainText(/install/i);
    await expect(editorLines(page)).toContainText('saxpy');

    // Before the example has ever been built, so the job has not seen its kernel go.
    await pasteOver(page, GOOD);
    fs.copyFileSync('/etc/OpenCL/vendors/pocl.icd', join(vendors, 'pocl.icd'));
    await picker.click();
    await page.getByRole('button', { name: 'Look again' }).click();
    await expect(page.getByRole('option', { name: /Portable/ })).toBeVisible();
    await expect(problemRows(page)).toHaveCount(0);
    await picker.press('Escape');
    await run(page);
    await expect(panel(page, 'Results').getByText('4201', { exact: true })).toBeVisible();
  });

  test("the picker narrows, and a pick overrides the job's filter", async ({ launch }) => {
    const { page } = await launch({
      files: {
        'k.cl': kernel('#ifdef POCL_DEVICE_ADDRESS_BITS\n  out[i] = 4200 + i;\n#endif'),
        'k.clwb.json': JSON.stringify({ ...JOB, device: 'platform:rusticl' }),
      },
      open: ['k.cl'],
      env: { RUSTICL_ENABLE: 'llvmpipe' },
    });
    const picker = page.getByRole('combobox', { name: 'Device' });
    const options = page.getByRole('listbox', { name: 'Devices' }).getByRole('option');
    await expect(picker).toHaveValue(/llvmpipe/);

    await page.keyboard.press('ControlOrMeta+Shift+D');
    await expect(options.nth(1)).toBeVisible();
    await picker.fill('llvm');
    await expect(options).toHaveText([/llvmpipe/]);
    await picker.fill('mem>=lots');
    await expect(options).toHaveCount(0);
    await expect(page.locator('.device-popup').getByRole('alert')).toContainText(
      'mem takes a size',
    );
    await picker.fill('cpu platform:portable');
    await expect(options).toHaveText([/Portable Computing Language/]);

    await picker.press('Enter');
    await run(page);
    await expect(panel(page, 'Results').getByText('4201', { exact: true })).toBeVisible();
  });
});
