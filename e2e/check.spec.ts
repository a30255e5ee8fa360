import { driverEnvironment } from '../testing/drivers';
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

const STAMP = `kernel void stamp(global int *dst, long pitch) {
  size_t i = get_global_id(0);
  dst[i * pitch] = 7;
}`;
const SPIN = `kernel void spin(volatile global int *dst) {
  while (get_group_id(0) == 1 && !dst[0]);
}`;
/** rusticl alone has no doubles. */
const DRIFT = `kernel void drift(global float *near, global int *far) {
  int i = get_global_id(0), odd = 1;
#ifdef cl_khr_fp64
  odd = 0;
#endif
  near[i] = as_float(as_int(i + 1.0f) + odd * (i % 7 == 0 && i > 500) * 2);
  far[i] = i + odd * (i == 640);
}`;

const job = (kernel, global, args, buffers = { dst: 'int' }) =>
  JSON.stringify({
    version: 1,
    sources: [`${kernel}.cl`],
    buffers: Object.fromEntries(
      Object.entries(buffers).map(([name, type]) => [name, { type, shape: [1000] }]),
    ),
    steps: [{ kernel, global: [global], local: [8], args }],
  });

const app = shareApp({
  env: driverEnvironment('pocl', 'rusticl'),
  files: {
    'stamp.cl': STAMP,
    'stamp.clwb.json': job('stamp', 1024, ['dst', 2 ** 32]),
    'spin.cl': SPIN,
    'spin.clwb.json': job('spin', 2 ** 20, ['dst']),
    'drift.cl': DRIFT,
    'drift.clwb.json': job('drift', 1000, ['near', 'far'], { near: 'float', far: 'int' }),
  },
  open: ['drift.cl', 'spin.cl', 'stamp.cl', 'stamp.clwb.json'],
});

const button = (name) => app().page.getByRole('button', { name, exact: true });
const verdict = () => app().page.getByRole('status', { name: "Check's verdict" });

test('after a crash one click finds the line, and the mended kernel is clean', async () => {
  const { page } = app();
  await fileTab(page, 'stamp.clwb.json').click();
  await run(page);
  await button('Find the line').click();
  const finding = problemRows(page).filter({ hasText: 'past the end: dst has 1,000 elements' });
  await expect(finding).toContainText('stamp.cl:3:');
  await expect(editorLines(page)).toContainText('dst[i * pitch]');
  await expect(page.locator('.squiggly-error')).toBeVisible();

  await pasteOver(page, STAMP.replace('dst[i * pitch]', 'if (i < 1000) dst[i]'));
  await expect(panel(page, 'Check').getByRole('note')).toContainText('The job has changed');
  await expect(finding).toBeVisible();
  await run(page);
  await expect(page.locator('.squiggly-error')).toHaveCount(0);

  await page.keyboard.press('F7');
  await expect(verdict()).toContainText('No out-of-bounds access');
  const traffic = page.getByRole('table', { name: 'Memory traffic of stamp' });
  await expect(traffic.getByRole('row', { name: /^global/ })).toContainText('1,000');
});

test('a guard hit leads to its line too', async () => {
  const { page } = app();
  await fileTab(page, 'stamp.cl').click();
  await pasteOver(page, STAMP.replace('i * pitch', 'i'));
  await run(page);
  await button('Find the line').click();
  await expect(problemRows(page).filter({ hasText: 'work-item 1016' })).toContainText(
    'stamp.cl:3:3',
  );
});

test('both lines of a race are underlined', async () => {
  const { page } = app();
  await fileTab(page, 'stamp.cl').click();
  const racy = 'dst[i % 1000] = i;\n  int next = dst[i / 2];';
  await pasteOver(page, STAMP.replace('dst[i * pitch] = 7;', racy));
  await page.keyboard.press('Shift+F7');
  await expect(problemRows(page).filter({ hasText: 'Data race' })).toContainText('stamp.cl:4:14');
  await expect(runButton(page)).toBeEnabled();
  await expect(page.locator('.squiggly-error')).toHaveCount(2);
});

test("a job's outcome is not taken for another's, and returns with it", async () => {
  const { page } = app();
  await expect(runStatus(page)).toHaveText(/^\d findings?$/);
  await fileTab(page, 'drift.cl').click();
  await expect(runStatus(page)).toBeEmpty();
  await expect(problemRows(page)).toHaveCount(0);
  await run(page);
  await page.keyboard.press('ControlOrMeta+4');
  await expect(page.getByRole('tab', { name: 'Results' })).toBeFocused();
  await expect(panel(page, 'Results').getByRole('note')).toHaveCount(0);

  await fileTab(page, 'stamp.cl').click();
  await expect(panel(page, 'Results').getByRole('note')).toContainText('the run of drift');
  await expect(verdict()).toContainText('finding');
  await page.keyboard.press('ControlOrMeta+Shift+M');
  await expect(page.getByRole('tab', { name: /^Problems/ })).toBeFocused();
  await expect(problemRows(page).filter({ hasText: 'Data race' })).toBeVisible();
});

test('a large check can be stopped, or become a quick pass that says what it left out', async () => {
  const { page } = app();
  await fileTab(page, 'spin.cl').click();
  await page.getByRole('tab', { name: 'Check' }).click();
  await expect(panel(page, 'Check')).toContainText('Not checked yet');
  await button('Check').click();
  await expect(panel(page, 'Check')).toContainText('Checking spin');
  await button('Stop').click();
  await expect(verdict()).toContainText('Stopped');

  await button('Check').click();
  await button('Switch to a quick pass').click();
  await expect(verdict()).toContainText('2 of 131,072 work-groups');
});

test('Compare shows times, where outputs differ, and a device that fails', async () => {
  const { page } = app();
  const view = panel(page, 'Compare');
  const device = (name) => view.getByRole('table', { name: 'Devices' }).getByRole('row', { name });
  const again = async () => {
    await button('Run on each device').click();
    await expect(runButton(page)).toBeEnabled();
  };
  await fileTab(page, 'drift.cl').click();
  await button('Compare').click();
  await expect(device(/llvmpipe/)).toContainText(/host clock.*(slower|faster).*Different/);
  await expect(runStatus(page)).toHaveText('Outputs differ');
  await expect(view.getByRole('group', { name: 'near' })).toContainText('by up to 2 ULP');
  await expect(view.getByRole('row', { name: /far\[640\] 641 640/ })).toBeVisible();

  await view.getByLabel('ULP').fill('2');
  await view.getByRole('radio', { name: /llvmpipe/ }).check();
  await again();
  await expect(device(/Portable/)).toContainText('Within tolerance');
  await expect(view.getByRole('row', { name: /far\[640\] 640 641/ })).toBeVisible();

  await fileTab(page, 'drift.cl').click();
  await pasteOver(page, DRIFT.replace('odd = 1;', 'odd = 1; double wide;'));
  await page.keyboard.press('F6');
  await expect(view).toBeFocused();
  await expect(device(/llvmpipe/)).toContainText('Failed');
  await expect(device(/Portable/)).toContainText('Reference');
  await expect(view.getByRole('listitem').first()).toContainText('drift.cl:2');
  const stored = JSON.parse(app().read(`${app().userData}/settings/compare.json`));
  expect(stored.value.keys).toHaveLength(2);
});
