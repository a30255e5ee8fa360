import type { Locator } from '@playwright/test';
import { KNOBS, KNOBS_JOB } from '../testing/jobs';
import { expect, shareApp, test } from './app';
import { editorLines, fileTab, panel, pasteOver, problemRows, run, showJob } from './workbench';

const SCALE = `
kernel void scale(global const int *src, global int *dst, int gain, int n) {
  int i = get_global_id(0);
  if (i < n) dst[i] = gain * src[i] + n;
}`;

const BY_HAND = `// Kept by hand.
{
  "version": 1,
  "sources": ["scale.cl"],
  "buffers": { "src": { "type": "int", "shape": [8], "init": { "fill": 100 } }, "dst": { "type": "int", "shape": [8] } },
  "steps": [
    { "kernel": "scale", "global": [8], "args": ["src", "dst", 3 /* gain */, 8] }
  ]
}
`;

const app = shareApp({
  files: {
    'k.cl': KNOBS,
    'k.clwb.json': KNOBS_JOB,
    'in.csv': '301\n302\n303\n',
    'scale.cl': SCALE,
    'scale.clwb.json': BY_HAND,
    'bare.cl': 'kernel void bare(global int *out) { out[get_global_id(0)] = SCALE; }',
  },
  open: ['k.clwb.json'],
});

const launch = () => app().page.locator('.launch');
const field = (name: string, within = launch()) => within.getByLabel(name, { exact: true });
const step = (number: string) =>
  launch().getByRole('group', { name: `Step ${number}`, exact: true });
const titles = () => launch().locator('.step-title');

async function set(name: string, text: string, within?: Locator) {
  await field(name, within).fill(text);
  await field(name, within).press('Enter');
}

async function choose(button: string, item: string, within = launch()) {
  await within.getByRole('button', { name: button, exact: true }).click();
  await app().page.getByRole('menuitem', { name: item, exact: true }).click();
}

async function expectRunToGive(value: string) {
  await run(app().page);
  await expect(
    panel(app().page, 'Results').getByText(value, { exact: true }).first(),
  ).toBeVisible();
}

async function startFrom(job: string) {
  await showJob(app(), 'k');
  await pasteOver(app().page, job);
  await expect(field('Buffer for v')).toBeVisible();
}

test.describe.configure({ mode: 'serial' });

test('steps are added, reordered, repeated and removed, and the comments follow', async () => {
  const { page } = app();
  await startFrom(KNOBS_JOB);
  await choose('Add a step', 'Launch add');
  await set('Value of knobs.bias', '3');
  await launch().getByText('Layout: 8 B, 3 B of it padding').click();
  await expect(field('Layout of Knobs').locator('tbody tr')).toHaveText([
    /^01flag/,
    /^13padding/,
    /^44bias/,
  ]);
  await expect(field('Layout of Knobs').getByText('flag')).toBeVisible();
  await expectRunToGive('2003');

  await titles().nth(1).press('Alt+ArrowUp');
  await expect(titles().first()).toBeFocused();
  await expectRunToGive('2006');

  await choose('Actions for step 2', 'Wrap in a repeat');
  await set('Passes', '2');
  await expectRunToGive('4012');

  await titles()
    .first()
    .dragTo(titles().nth(2), { targetPosition: { x: 60, y: 22 } });
  await expect(titles()).toHaveText([/Repeat/, /twice/, /add/]);
  await expectRunToGive('4009');

  await choose('Actions for step 1.2', 'Duplicate');
  await step('1.1').locator('.step-header').hover();
  await step('1.1').getByRole('button', { name: 'Move down' }).click();
  await expect(titles()).toHaveText([/Repeat/, /add/, /twice/, /add/]);
  await titles().nth(1).press('Delete');
  await expect(titles()).toHaveCount(3);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(titles()).toHaveCount(4);
  await titles().nth(1).press('Delete');
  await titles().nth(2).press('Delete');
  await choose('Actions for step 1', 'Unwrap');
  await set('Param N', '5');
  await app().menu('file.save');
  await expect.poll(() => app().read('k.clwb.json')).toBe(KNOBS_JOB.replace('"N": 4', '"N": 5'));
});

test('a dropped file sizes the launch, and a new name reaches every use', async () => {
  await startFrom(KNOBS_JOB);
  await app().drop(field('Argument v'), 'in.csv');
  const preview = app().page.getByRole('dialog', { name: 'Preview of in.csv' });
  await expect(preview).toContainText('it fits v');
  await preview.getByRole('button', { name: 'Load' }).click();
  await expect(field('File of v')).toHaveValue('in.csv');
  await expect(field('Param N')).toHaveValue('3');

  await choose('Actions for buffer v', 'Rename or retype');
  await set('Name of buffer v', 'N');
  await expect(launch().getByRole('status')).toHaveText('The name N is taken.');
  await set('Name of buffer v', 'data');
  await set('Name of param N', 'COUNT');
  await expect(field('Buffer for v')).toHaveValue('data');
  await expect(field('Global size x')).toHaveValue('COUNT');
  await expectRunToGive('606');

  await choose('Actions for the job', 'Reset to inferred defaults');
  await expect(field('Contents of v')).toHaveValue('random');
  await expect(field('Param COUNT')).toHaveCount(0);
});

test('the job file completes, explains and checks its names', async () => {
  const { page } = app();
  // A run that passes clears the marks of an earlier one.
  await startFrom(KNOBS_JOB);
  await expectRunToGive('2000');
  await startFrom(KNOBS_JOB.replace('"global": ["N"]', '"global": ["NN"]'));
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await editorLines(page).getByText('"NN"').hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText(/"NN" is not defined/);
  await expect(page.locator('.monaco-hover:visible')).toContainText(/number of work-items/);

  await startFrom(KNOBS_JOB.replace('"kernel": "twice"', '"kernel": "twice", "queue": ""'));
  await editorLines(page).getByText('""', { exact: true }).click();
  await page.keyboard.press('Control+Space');
  await page.locator('.suggest-widget').getByText('default').click();
  await expect(field('Queue')).toHaveValue('default');
  await expect(page.locator('.squiggly-error')).toHaveCount(0);
});

test('a bare source that lacks a macro gets it from Problems, and runs', async () => {
  const { page } = app();
  await app().stubDialogs({ open: ['bare.cl'] });
  await app().menu('file.open');
  await expect(fileTab(page, 'bare.cl')).toHaveAttribute('aria-selected', 'true');
  await expect(field('Add a define')).toBeVisible();
  await page.getByRole('tab', { name: /^Problems/ }).click();
  await problemRows(page)
    .getByRole('button', { name: /define/ })
    .last()
    .click();
  await expect(field('Define SCALE')).toBeFocused();
  await expect(field('Buffer for out')).toBeVisible();
  await expect(field('Define SCALE')).toBeFocused();
  await set('Define SCALE', '4321');
  await expectRunToGive('4321');
});

test('the panel and the job file are one document', async () => {
  const { page } = app();
  await app().stubDialogs({ open: ['scale.clwb.json'] });
  await app().menu('file.open');
  await showJob(app(), 'scale');
  await expect(field('Value of gain')).toHaveValue('3');

  await set('Value of gain', '55');
  await expect(editorLines(page)).toContainText('55 /* gain */');
  await expectRunToGive('5508');
  await app().menu('file.save');
  await expect.poll(() => app().read('scale.clwb.json')).toBe(BY_HAND.replace('3 /*', '55 /*'));

  await editorLines(page).click({ position: { x: 1, y: 12 } });
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(field('Value of gain')).toHaveValue('3');

  await pasteOver(page, BY_HAND.replace('"global": [8]', '"global" [8]'));
  await expect(page.getByRole('button', { name: 'Go to line 7' })).toBeVisible();
  await pasteOver(page, BY_HAND.replace('"fill": 100', '"fill": 200'));
  await expect(field('Fill of src')).toHaveValue('200');
  await expectRunToGive('608');
});

test('Ctrl+Enter takes what is still being typed', async () => {
  await field('Value of gain').fill('9');
  await field('Value of gain').press('ControlOrMeta+Enter');
  await expect(
    panel(app().page, 'Results').getByText('1808', { exact: true }).first(),
  ).toBeVisible();
});

test('Undo in a field takes back its change, and never an edit of the kernel', async () => {
  const { page } = app();
  const press = (key: string) => page.keyboard.press(`ControlOrMeta+${key}`);
  const gain = field('Value of gain');
  await fileTab(page, 'scale.cl').click();
  await page.keyboard.insertText('// mine');
  await set('Value of gain', '11');
  await gain.fill('12');
  for (const [act, value] of [
    [() => press('Z'), '11'],
    [() => press('Z'), '9'],
    [() => press('Shift+Z'), '11'],
    [() => app().menu('edit.redo'), '12'],
    [() => app().menu('edit.undo'), '11'],
  ] as const) {
    await act();
    await expect(gain).toHaveValue(value);
  }
  // A new name makes a new field.
  await choose('Actions for buffer src', 'Rename or retype');
  await set('Name of buffer src', 'input');
  await expect(field('Buffer for src')).toHaveValue('input');
  await press('Z');
  await expect(field('Buffer for src')).toHaveValue('src');

  await set('Timeout', '5', page.locator('.status-bar'));
  await press('Z');
  await expect(page.getByLabel('Timeout')).toHaveValue('60 s');
  await expect(editorLines(page)).toContainText('// mine');
  await fileTab(page, 'scale.clwb.json').click();
});

test('a new buffer has the focus, to be named', async () => {
  await choose('Actions for the job', 'Add a buffer');
  await expect(launch().locator('.launch-name:focus')).toBeVisible();
  await app().page.keyboard.type('w\n');
  await expect(editorLines(app().page)).toContainText('"w"');
});
