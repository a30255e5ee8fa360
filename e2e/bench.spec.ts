import { expect, shareApp, test } from './app';
import { editorLines, notices, panel, pasteOver, problemRows, run, runButton } from './workbench';

const kernel = (passes: string) => `__kernel void spin(__global float *x, int passes) {
  for (int pass = 0; pass < ${passes}; pass++) x[0] = x[0] * 0.5f + 1;
}
`;
const QUICK = kernel('passes');
// So much more work that no load on the machine can hide it.
const SLOW = kernel('passes * 10000000');

const JOB = {
  version: 1,
  sources: ['spin.cl'],
  device: 'platform:portable',
  params: { PASSES: 1 },
  buffers: { x: { type: 'float', shape: [1] } },
  steps: [{ kernel: 'spin', global: [1], args: ['x', 'PASSES'], bytes: 8, flops: '2 * PASSES' }],
};

test.describe.configure({ mode: 'serial' });
const app = shareApp({
  files: { 'spin.cl': QUICK, 'spin.clwb.json': JSON.stringify(JOB) },
  open: ['spin.clwb.json'],
});

const button = (name: string) => app().page.getByRole('button', { name, exact: true });
const showPanel = (name: string) => app().page.getByRole('tab', { name, exact: true }).click();
const bench = () => panel(app().page, 'Bench');
const history = () => panel(app().page, 'History');
const figures = () => bench().getByRole('region', { name: 'Figures' });
const entries = () => history().getByRole('listbox').getByRole('option');

async function measure() {
  await button('Bench').click();
  await expect(runButton(app().page)).toBeEnabled();
}

async function type(name: string, text: string) {
  await bench().getByRole('textbox', { name }).fill(text);
  await app().page.keyboard.press('Enter');
}

test('Bench gives the median, its interval, the rates and the distribution', async () => {
  await showPanel('Bench');
  await expect(bench()).toContainText('Not measured yet');
  await type('Up to', '0.2');
  await measure();
  await expect(figures()).toContainText(/s ?spin.*95% interval.*Noise.*B\/s.*FLOP\/s/);
  await expect(bench().getByRole('img', { name: /^Distribution/ })).toBeVisible();
  await expect(bench().getByRole('status')).toContainText('samples, warm cache');

  await app().stubDialogs({ save: 'base.json' });
  await button('Save baseline file').click();
  await expect(() =>
    expect(JSON.parse(app().read('base.json')).kernels[0].name).toBe('spin'),
  ).toPass();
});

test('a later version is called slower than the baseline, beside its diff', async () => {
  await button('Pin as the baseline').click();
  await expect(button('Pin as the baseline')).toHaveAttribute('aria-pressed', 'true');
  await pasteOver(app().page, SLOW);
  await measure();
  await figures()
    .getByRole('button', { name: /slower.*against the baseline/ })
    .click();
  await expect(entries()).toHaveText([/#2Bench.*slower/, /#1Bench/]);
  await expect(history().getByRole('region', { name: 'Verdict' })).toContainText(/slower spin/);
  await expect(history().locator('ins mark')).toHaveText(' * 10000000');

  await run(app().page);
  await expect(entries().first()).toContainText('#3Run');
  await expect(history().getByRole('region', { name: 'Verdict' })).toContainText(
    /unclear.*one sample/,
  );
});

test('a restore changes the editor only, and the text that it replaced can be had back', async () => {
  const { page } = app();
  await pasteOver(page, `${SLOW}// never run\n`);
  await entries().last().click();
  await expect(history().locator('del').last()).toHaveText('// never run');
  await button('Restore this version').click();
  await expect(editorLines(page)).not.toContainText('10000000');
  await expect(history()).toContainText('The files are as they are now');

  await entries().filter({ hasText: 'Before restore' }).click();
  await button('Restore this version').click();
  await expect(editorLines(page)).toContainText('never run');
  expect(app().read('spin.cl')).toBe(QUICK);
  await editorLines(page).click();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(editorLines(page)).not.toContainText('10000000');
});

test('a sweep is plotted, and a value that fails is a problem', async () => {
  const { page } = app();
  await showPanel('Bench');
  await bench().getByRole('combobox', { name: 'Sweep' }).selectOption('PASSES');
  await type('Values to sweep', '4:1');
  await expect(notices(page)).toContainText('never gets from 4 to 1');
  await notices(page).getByRole('button').click();
  await type('Values to sweep', '10, 0.5, 1000');
  await measure();
  await expect(bench().getByRole('row')).toHaveText([/^PASSESMedian/, /^10\d/, /^0.5–/, /^1000\d/]);
  await bench().getByRole('combobox', { name: 'Plotted' }).selectOption('Compute');
  await expect(bench().getByRole('img', { name: 'Compute by PASSES' })).toBeVisible();
  await expect(problemRows(page)).toContainText(['With PASSES = 0.5']);
});

test('Stop ends a measurement, and leaves the last one on show', async () => {
  await pasteOver(app().page, kernel('passes; pass--) for (volatile int go = 1; go'));
  await button('Bench').click();
  await expect(bench().getByRole('progressbar')).toContainText('Value 1 of 3: Warming up');
  await button('Stop').click();
  await expect(bench().getByRole('row')).toHaveCount(4);
});

test('the history and the settings outlive the app', async ({ launch }) => {
  await app().close();
  const { page } = await launch({ userData: app().userData });
  await expect(page.getByRole('textbox', { name: 'Up to' })).toHaveValue('0.2 s');
  await page.getByRole('tab', { name: 'History' }).click();
  const rows = panel(page, 'History').getByRole('listbox').getByRole('option');
  await expect(rows).toHaveCount(6);
  await panel(page, 'History').getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name: 'Delete All but the Baseline' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(rows).toHaveText([/#1Bench/]);
});
