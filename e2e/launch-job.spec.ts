import type { Locator } from '@playwright/test';
import { expect, shareApp, test } from './app';
import { editorLines, fileTab, panel, pasteOver, problemRows, run } from './workbench';

const KERNELS = `
typedef struct { char flag; int bias; } Knobs;
kernel void twice(global int *v) { v[get_global_id(0)] *= 2; }
kernel void add(global int *v, Knobs knobs) { v[get_global_id(0)] += knobs.bias; }
kernel void peek(read_only image2d_t picture, sampler_t how, global int *v) {
  v[get_global_id(0)] = 1000 * read_imagef(picture, how, (int2)(-1, 0)).x + 7000;
}`;

const JOB = `{
  "version": 1,
  "sources": ["k.cl"],
  "params": { "N": 4 },
  "buffers": {
    "v": { "type": "int", "shape": ["N"], "init": { "fill": 1000 } }
  },
  "steps": [
    // Doubles it.
    { "kernel": "twice", "global": ["N"], "args": { "v": "v" } } // no local size
  ]
}
`;

const app = shareApp({
  files: {
    'k.cl': KERNELS,
    'k.clwb.json': JOB,
    'in.csv': '301\n302\n303\n',
    'more.cl': 'kernel void extra(global int *v) { v[0] = __OPENCL_C_VERSION__; }',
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
  await fileTab(app().page, 'k.clwb.json').click();
  await pasteOver(app().page, job);
  await expect(field('Buffer for v')).toBeVisible();
}

test('steps are added, reordered, repeated and removed, and the comments follow', async () => {
  const { page } = app();
  await startFrom(JOB);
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
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(titles()).toHaveCount(4);
  await titles().nth(1).press('Delete');
  await titles().nth(2).press('Delete');
  await choose('Actions for step 1', 'Unwrap');
  await set('Param N', '5');
  await app().menu('file.save');
  await expect.poll(() => app().read('k.clwb.json')).toBe(JOB.replace('"N": 4', '"N": 5'));
});

test('every kind of step runs as the menu adds it, with queues and dependencies', async () => {
  await startFrom(JOB);
  await choose('Actions for the job', 'Add a buffer');
  await app().page.keyboard.type('w\n');
  await choose('Add a step', 'Copy');
  await choose('Add an option', 'Queue', step('2'));
  await field('Queue', step('2')).selectOption('New queue');
  await choose('Add an option', 'After', step('2'));
  await field('After', step('2')).selectOption('1 Launch twice');
  await expect(titles()).toHaveText([/#twice/, /v → w.*after twice.*queue/]);

  const kinds = ['Finish', 'Swap', 'Single-item task', 'Read', 'Write', 'Fill', 'Map', 'Unmap'];
  kinds.push('Migrate', 'Marker', 'Barrier', 'User event', 'Complete', 'Wait', 'Repeat');
  for (const kind of kinds) await choose('Add a step', kind);
  await expect(titles()).toHaveCount(2 + kinds.length);
  await field('Buffer', step('7')).selectOption('w');
  await set('Value', '77', step('8'));

  // The copy made it 2000, and the task doubled the first element once more.
  await choose('Actions for buffer v', 'Expect a result');
  await set('Formula of expected v', 'i ? 2000 : 4000');
  await choose('Add an expectation', 'Expect a result in w');
  await set('Formula of expected w', '77');
  await expectRunToGive('4000');
  await expect(launch().getByRole('status')).toHaveCount(0);
  await set('Formula of expected v', '2000');
  await run(app().page);
  await expect(field('Expectation of v').getByRole('status')).toContainText('4000');
});

test('a dropped file sizes the launch, and a new name reaches every use', async () => {
  await startFrom(JOB);
  await app().drop(field('Argument v'), 'in.csv');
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

test('an image and its sampler are set in the panel', async () => {
  await startFrom(JOB);
  await field('Kernel').selectOption('peek');
  await set('Type of picture', 'float4');
  await field('Contents of picture').selectOption('Fill');
  await set('Fill of picture', '0.5');
  await field('Addressing of how').selectOption('clamp_to_edge');
  await expectRunToGive('7500');
  await field('Addressing of how').selectOption('clamp');
  await expectRunToGive('7000');
});

test('a reference kernel gives the expectation, within a tolerance', async () => {
  await startFrom(JOB);
  await choose('Actions for buffer v', 'Expect a result');
  await field('Contents of expected v').selectOption('Kernel');
  await expect(field('Kernel of expected v')).toHaveValue('add');
  await launch().getByLabel('With its own sizes and arguments').check();
  await set('Value of knobs.flag', '0');
  await set('Value of knobs.bias', '998');
  await set('atol of v', '2');
  await expectRunToGive('2000');
  await expect(launch().getByRole('status')).toHaveCount(0);
  await set('atol of v', '1');
  await run(app().page);
  await expect(field('Expectation of v').getByRole('status')).toContainText('1998');
});

test('a second source and a language version reach the build', async () => {
  await startFrom(JOB);
  await app().stubDialogs({ open: ['more.cl'] });
  await field('Add a source').click();
  await field('Language version').selectOption('CL1.1');
  await field('Kernel').selectOption('extra');
  await expectRunToGive('110');
  await set('Device filter of the job', 'cpu and');
  await expect(field('Device filter of the job')).toHaveAttribute('aria-invalid', 'true');
});

test('the job file completes, explains and checks its names', async () => {
  const { page } = app();
  // A run that passes clears the marks of an earlier one.
  await startFrom(JOB);
  await expectRunToGive('2000');
  await startFrom(JOB.replace('"global": ["N"]', '"global": ["NN"]'));
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await editorLines(page).getByText('"NN"').hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText(/"NN" is not defined/);
  await expect(page.locator('.monaco-hover:visible')).toContainText(/number of work-items/);

  await startFrom(JOB.replace('"kernel": "twice"', '"kernel": "twice", "queue": ""'));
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
