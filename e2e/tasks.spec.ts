import { compileApplication } from '../testing/capture';
import { TUNABLE, TUNABLE_JOB } from '../testing/jobs';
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
  showJob,
} from './workbench';

const STAMP = `kernel void stamp(global int *dst, long pitch) {
  size_t i = get_global_id(0);
  dst[i * pitch] = 7;
}`;
const STAMP_JOB = {
  version: 1,
  sources: ['stamp.cl'],
  buffers: { dst: { type: 'int', shape: [1000] } },
  steps: [{ kernel: 'stamp', global: [1024], local: [8], args: ['dst', 1] }],
};
const MENDED = STAMP.replace('dst[i * pitch]', 'if (i < 1000) dst[i]');

const app = shareApp({
  files: {
    'stamp.cl': STAMP,
    'stamp.clwb.json': JSON.stringify(STAMP_JOB),
    'spin.cl': TUNABLE,
    'spin.clwb.json': TUNABLE_JOB,
  },
  open: ['stamp.cl', 'spin.cl'],
});

const button = (name) => app().page.getByRole('button', { name, exact: true });
const squiggles = () => app().page.locator('.squiggly-error');
const tuning = () => panel(app().page, 'Tuning');
const rows = () => tuning().getByRole('rowgroup').getByRole('row');

test.describe.configure({ mode: 'serial', timeout: 300_000 });

test("a check's finding is underlined until the mended kernel has run", async () => {
  const { page } = app();
  await showJob(app(), 'stamp');
  await run(page);
  await button('Find the line').click();
  await expect(editorLines(page)).toContainText('dst[i * pitch]');
  await expect(squiggles()).toBeVisible();
  await pasteOver(page, MENDED);
  await run(page);
  await expect(squiggles()).toHaveCount(0);
  await page.keyboard.press('F7');
  await expect(runStatus(page)).toHaveText('No finding');
});

test('both lines of a race are underlined', async () => {
  const { page } = app();
  await fileTab(page, 'stamp.cl').click();
  const racy = 'dst[i % 1000] = i;\n  int next = dst[i / 2];';
  await pasteOver(page, STAMP.replace('dst[i * pitch] = 7;', racy));
  await page.keyboard.press('Shift+F7');
  await expect(problemRows(page).filter({ hasText: 'Data race' })).toContainText('stamp.cl:4:14');
  await expect(runButton(page)).toBeEnabled();
  await expect(squiggles()).toHaveCount(2);
});

test('a profile opens beside the source, whose gutter has the heat until it is edited', async () => {
  const { page } = app();
  await pasteOver(page, MENDED);
  await page.keyboard.press('Shift+F6');
  await expect(page.getByRole('status', { name: 'Verdict', exact: true })).toContainText('stamp');
  await expect(editorLines(page)).toBeVisible();
  await expect(page.locator('.profile-heat.shade-4')).toHaveCount(1);
  await pasteOver(page, `${MENDED}\n`);
  await expect(page.locator('.profile-heat')).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+2');
  await expect(panel(page, 'Launch')).toBeVisible();
});

test('keys lead to the panels, and to the page of a comparison', async () => {
  const { page } = app();
  await page.getByRole('tab', { name: 'Results' }).click();
  await page.keyboard.press('ControlOrMeta+1');
  await page.keyboard.press('ControlOrMeta+4');
  await expect(page.getByRole('tab', { name: 'Results' })).toBeFocused();
  await page.keyboard.press('ControlOrMeta+Shift+M');
  await expect(page.getByRole('tab', { name: /^Problems/ })).toBeFocused();
  await page.keyboard.press('ControlOrMeta+1');
  await page.keyboard.press('F6');
  await expect(panel(page, 'Compare')).toBeFocused();
  await expect(runButton(page)).toBeEnabled();
  await page.keyboard.press('ControlOrMeta+W');
  await expect(panel(page, 'Compare')).toHaveCount(0);
});

test('Undo takes back a restore from the history', async () => {
  const { page } = app();
  await app().menu('history.show');
  await panel(page, 'History').getByRole('listbox').getByRole('option').last().click();
  await button('Restore this version').click();
  await expect(editorLines(page)).toContainText('i * pitch');
  await editorLines(page).click();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(editorLines(page)).toContainText('if (i < 1000)');
});

test('a search yields to the key for Stop, and the next one marks its best trial', async () => {
  const { page } = app();
  await fileTab(page, 'spin.cl').click();
  await app().menu('tune.start');
  await expect(tuning().getByRole('progressbar')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+.');
  await expect(runStatus(page)).toHaveText('Stopped');
  await button('Tune').click();
  await expect(runStatus(page)).toContainText('Best', { timeout: 180_000 });
  await expect(rows().first().getByRole('img', { name: 'best' })).toBeVisible();
});

test('the table sorts, and a failure shows its cause and cannot be applied', async () => {
  await button('Outcome').click();
  await button('Outcome').press('Enter');
  await expect(tuning().getByRole('columnheader', { name: 'Outcome' })).toHaveAttribute(
    'aria-sort',
    'descending',
  );
  await rows().first().click();
  await expect(tuning().getByRole('group', { name: 'Selected trial' })).toContainText(
    /MODE=1 Build failed:.*no such mode.* spin\.cl:3/,
  );
  await expect(button('Apply selected')).toBeDisabled();
  await app().page.keyboard.press('Escape');
});

test('Apply edits the job, keeps its comments, and can be undone', async () => {
  const { page } = app();
  await showJob(app(), 'spin');
  await button('Apply best').click();
  await expect(editorLines(page)).toContainText('"WORK": 1, // slow on purpose');
  await button('Undo apply').click();
  await expect(editorLines(page)).toContainText('"WORK": 4000, // slow on purpose');
});

test('a click on the heat map selects the trial there', async () => {
  await tuning().getByLabel('View').selectOption('heat');
  await tuning().getByLabel('Across').selectOption('MODE');
  const map = tuning().getByRole('img', { name: 'Heat map of the best time by MODE and WORK' });
  await map.click({ position: { x: (await map.boundingBox())!.width - 20, y: 5 } });
  await expect(tuning().getByRole('group', { name: 'Selected trial' })).toContainText(
    'WORK=4000 MODE=2 Wrong result',
  );
});

test('a click on a captured launch leads to its job', async () => {
  const { page } = app();
  await expect(editorLines(page)).toContainText(/\w/);
  await app().menu('capture.show');
  const command = `"${compileApplication('steps')}" open launch print sleep`;
  await page.getByLabel('Command', { exact: true }).fill(command);
  await button('Capture').click();
  await expect(page.getByLabel("The application's output")).toContainText('16 3');
  await button('Stop the application').click();
  await expect(panel(page, 'Timeline')).toContainText('Select a launch');
  await panel(page, 'Timeline')
    .getByRole('row', { name: /NDRANGE/ })
    .click();
  await button('Open its job').click();
  await expect(editorLines(page)).toContainText('+= GAIN');
});
