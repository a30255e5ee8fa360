import fs from 'node:fs';
import { join } from 'node:path';
import { expect, shareApp, test } from './app';
import { editorLines, panel, pasteOver, problemRows, run, runStatus, showJob } from './workbench';

const kernel = (body: string) =>
  `kernel void k(global volatile int *out) {\n  int i = get_global_id(0);\n  ${body}\n}\n`;

const GOOD = kernel('out[i] = 4200 + i;');

const app = shareApp();
const results = () => panel(app().page, 'Results');
const value = (text: string) => results().getByText(text, { exact: true });

test.describe.configure({ mode: 'serial' });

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

  // The lens moves the lines down when it comes.
  await expect(page.locator('.codelens-decoration')).toContainText([/Run\sk.*\son\s/]);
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

  await showJob(app(), 'saxpy');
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

test('a mistake in the job points at its place', async () => {
  const { page } = app();
  await showJob(app(), 'saxpy');
  await pasteOver(page, '{\n  "version": 1,\n  "sources": ["saxpy.cl"],\n  "stepz": []\n}');
  await run(page);
  await expect(problemRows(page).filter({ hasText: 'stepz' })).toContainText('saxpy.clwb.json:4');
  await expect(page.locator('.squiggly-error').first()).toBeVisible();
});

test("a problem's code opens its entry in the error reference, which can be searched", async () => {
  const { page } = app();
  await expect(page.getByRole('combobox', { name: 'Device' })).toHaveValue(/pthread|cpu/);
  await showJob(app(), 'saxpy');
  const steps = [{ kernel: 'k', global: [10], local: [4], args: ['out'] }];
  const buffers = { out: { type: 'int', shape: [10] } };
  await pasteOver(page, JSON.stringify({ version: 1, sources: ['saxpy.cl'], buffers, steps }));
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
  await app().menu('file.close');
});

test('the device picker works from the keyboard', async () => {
  const { page } = app();
  const options = page.getByRole('listbox', { name: 'Devices' }).getByRole('option');
  await page.keyboard.press('ControlOrMeta+Shift+D');
  await expect(options.first()).toBeVisible();
  await page.keyboard.type('cpu platform:portable');
  await expect(options).toHaveText([/Portable Computing Language/]);
  await page.keyboard.press('Escape');
  await expect(options).toHaveCount(0);
});

test('F1 opens the manual, which the keyboard alone can search and follow', async () => {
  const { page } = app();
  const { keyboard } = page;
  const text = page.getByRole('article');
  const heading = (name: string) => text.getByRole('heading', { name, exact: true });
  await keyboard.press('ControlOrMeta+Shift+M');
  await expect(page.getByRole('tab', { name: 'Problems' })).toBeFocused();
  await keyboard.press('F1');
  await expect(text).toHaveAccessibleName('Errors and their causes');
  await expect(text).toBeFocused();
  const picture = text.getByRole('img').first();
  await expect(picture).not.toHaveJSProperty('naturalWidth', 0);

  await keyboard.press('ControlOrMeta+F');
  await keyboard.insertText('divergent-barrier lints');
  await keyboard.press('Enter');
  await expect(heading('divergent-barrier')).toBeInViewport();
  await text.getByRole('link', { name: 'Divergent barriers' }).press('Enter');
  await expect(heading('Divergent barriers')).toBeFocused();
  await expect(heading('Divergent barriers')).toBeInViewport();
  await text.locator('.manual-code:has-text("tile[l]")').getByRole('button').press('Enter');
  await expect(text.getByRole('button', { name: 'Copied' })).toBeVisible();
  await keyboard.press('Alt+ArrowLeft');
  await expect(heading('divergent-barrier')).toBeInViewport();
  await keyboard.press('Alt+ArrowRight');
  await expect(heading('Divergent barriers')).toBeFocused();
  await keyboard.press('ControlOrMeta+W');
  await expect(text).toHaveCount(0);
});

test('stored pane sizes and timeout are used, and damaged ones are not', async () => {
  const { page } = app();
  const sample = fs.readFileSync(join(__dirname, 'fixtures/local-storage-v1.json'), 'utf8');
  const stored: Record<string, unknown> = JSON.parse(sample);
  async function restartWith(textOf: (value: unknown) => string) {
    const entries = Object.entries(stored).map(([key, value]) => [key, textOf(value)]);
    await page.evaluate((entries) => entries.forEach(([k, v]) => (localStorage[k] = v)), entries);
    await page.reload();
  }
  const sash = page.getByRole('separator', { name: 'Resize panels' });

  await restartWith((value) => JSON.stringify(value));
  await expect(page.getByLabel('Timeout')).toHaveValue('7.5 s');
  await expect(sash).toHaveAttribute('aria-valuenow', '30');

  await restartWith(() => '{"broken');
  await expect(page.getByLabel('Timeout')).toHaveValue('60 s');
  await expect(sash).toHaveAttribute('aria-valuenow', '52');
});
