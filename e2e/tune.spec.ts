import { expect, shareApp, test } from './app';
import { editorLines, fileTab, notices, panel, runButton } from './workbench';

const SOURCE = `__kernel void spin(__global float *x) {
#if MODE == 1
#error no such mode
#endif
  float sum = 0;
  for (int k = 0; k < WORK; k++) sum = sin(sum + k + x[get_global_id(0)]);
  x[get_global_id(0)] = sum > 9 ? sum : MODE;
}
`;
const JOB = `{
  "version": 1,
  "sources": ["spin.cl"],
  "device": "platform:portable",
  "params": {
    "WORK": 4000, // slow on purpose
    "MODE": 0
  },
  "defines": { "WORK": "\${WORK}", "MODE": "\${MODE}" },
  "buffers": { "x": { "type": "float", "shape": [256] } },
  "steps": [{ "kernel": "spin", "global": [256], "args": ["x"] }],
  "expect": { "x": { "fill": 0 } },
  "tune": { "params": { "WORK": [1, 4000], "MODE": [0, 1, 2] } }
}
`;

const app = shareApp({ files: { 'spin.cl': SOURCE, 'spin.clwb.json': JOB }, open: ['spin.cl'] });
const tuning = () => panel(app().page, 'Tuning');
const button = (name) => tuning().getByRole('button', { name, exact: true });
const result = () => tuning().getByRole('status', { name: 'Tuning result' });
const rows = () => tuning().getByRole('rowgroup').getByRole('row');

async function setBudget(text) {
  await tuning().getByLabel('Budget').fill(text);
  await app().page.keyboard.press('Enter');
}

async function tune(expected) {
  await app().page.getByRole('button', { name: 'Tune', exact: true }).click();
  await expect(result()).toContainText(expected, { timeout: 180_000 });
  await expect(runButton(app().page)).toBeEnabled();
}

test.describe.configure({ mode: 'serial', timeout: 300_000 });

test('a search keeps to its budget, can be stopped, and goes on from its saved results', async () => {
  const { page } = app();
  await app().menu('tuning.show');
  await expect(tuning()).toContainText('6 configurations of WORK and MODE');
  await setBudget('soon');
  await expect(notices(page)).toContainText('A budget is');
  await page.getByRole('button', { name: 'Dismiss' }).click();

  await tuning().getByLabel('Strategy').selectOption('exhaustive');
  await setBudget('2');
  await tune('2 of 6 tried');

  await setBudget('');
  await app().menu('tune.start');
  await expect(tuning().getByRole('progressbar')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+.');
  await expect(runButton(page)).toBeEnabled();
  expect(await rows().count()).toBeGreaterThanOrEqual(2);
  await tune('6 of 6 tried');
  await expect(rows().first()).toContainText('Correct');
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
  await fileTab(page, 'spin.clwb.json').click();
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

test('the results are exported, and a changed source sets them aside', async () => {
  await app().stubDialogs({ save: 'trials.csv' });
  await button('More tuning actions').click();
  await app().page.getByRole('menuitem', { name: 'Export as CSV' }).click();
  await expect(() => expect(app().read('trials.csv').trim().split('\n')).toHaveLength(7)).toPass();
  await app().stubDialogs({ save: 'trials.json' });
  await app().menu('tune.export.t4');
  await expect(() =>
    expect(JSON.parse(app().read('trials.json')).results).toHaveLength(6),
  ).toPass();

  app().write('spin.cl', SOURCE.replace('> 9', '> 8'));
  await expect(tuning()).toContainText('Not tuned yet');
});
