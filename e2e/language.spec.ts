import { readFileSync } from 'node:fs';
import { FIRST_RELEASE } from '../testing/first-release';
import { expect, shareApp, test } from './app';
import { editorLines, fileTab, notices, panel, pasteOver, problemRows, showJob } from './workbench';

const HEADER = '// One particle.\ntypedef struct {\n  float4 where;\n  int kind;\n} Body;\n';
const SOURCE = `#include "body.h"
__kernel void first(__global int *dst) { dst[0] = 11; }
__kernel void second(__global int *dst) {
  Body body;
  dst[0] = 22;
}
`;
const HOST = String.raw`"""Runs a kernel such as __kernel void k(int x) {}."""
import pyopencl as cl

FILL = """
__kernel void fill(__global int *dst) {
    int seventy = 70;  // The host's own comments stay as they are.
    dst[0] = seventy + 7;
}
"""
BROKEN = ("__kernel void other(__global int *dst) {\n"
          "\tsize_t count = 88;\n\tdst[0] = cuont;\n}")
cl.Program(ctx, f"__kernel void made(__global int *dst) {{ dst[0] = {n}; }}")
`;
const SCALE = `#include "gain.h"
__kernel void scale(__global int *dst) {
#ifdef WIDE
  int first = 555;
#else
  int first = SCALED(333);
#endif
  dst[0] = first + gain(2);
}
`;
const app = shareApp({
  files: {
    'a.cl': SOURCE,
    'body.h': HEADER,
    'host.py': HOST,
    'scale.cl': SCALE,
    'gain.h': 'int gain(int x) { return 2 * x; }\n#define SCALED(x) (gain(x) + 1)\n',
    'b.cl': '__kernel void k(__global int *dst) { dst[0] = TILE * 111; }',
  },
  open: ['a.cl'],
  // Turns Run on Save on.
  settings: { language: readFileSync(`${FIRST_RELEASE}/user-data/settings/language.json`) },
});
const lens = (text: string | RegExp) =>
  app().page.locator('.codelens-decoration a', { hasText: text });
const suggestion = (name: string) =>
  app().page.locator('.suggest-widget .monaco-list-row', { hasText: name }).first();
const tab = (name: string) => app().page.getByRole('tab', { name: new RegExp(`^${name}`) });

async function press(...keys: string[]) {
  for (const key of keys) await app().page.keyboard.press(key);
}

test.beforeEach(async () => {
  await tab('Problems').click();
  await fileTab(app().page, 'a.cl').click();
  await press('ControlOrMeta+1');
  await expect(app().page.getByRole('textbox', { name: 'Code editor' })).toBeFocused();
});

test('each kernel has Run above it, and then its time', async () => {
  await lens('Run second').click();
  await expect(panel(app().page, 'Results')).toContainText('22');
  await expect(lens(/\d [nµm]?s on /)).toHaveCount(1);
  await press('ControlOrMeta+1', 'ControlOrMeta+End', 'Space');
  await expect(lens(/out\sof\sdate/)).toHaveCount(1);
  await press('Backspace');
  await expect(lens(/out\sof\sdate/)).toHaveCount(0);
});

test('the Assembly panel shows the chosen kernel, and saves the binary', async () => {
  const { page } = app();
  await tab('Assembly').click();
  await page.getByLabel('Compiled kernel').selectOption('second');
  await expect(panel(page, 'Assembly')).toContainText('_pocl_kernel_second');
  await expect(panel(page, 'Assembly')).toContainText('Work-group limit');
  await app().stubDialogs({ save: 'a.poclbin' });
  await page.getByRole('button', { name: 'Save Binary' }).click();
  await expect(() => expect(app().read('a.poclbin')).toMatch(/^poclbin/)).toPass();
});

test('the outline, Go to Symbol and Go to Definition lead to their places', async () => {
  const { page } = app();
  await page.getByRole('button', { name: 'Outline' }).click();
  await page.getByRole('list', { name: 'Outline' }).getByText('first').click();
  await expect(page.getByText('Line 2, column 15', { exact: true })).toBeVisible();
  await press('ControlOrMeta+Shift+O');
  await page.locator('.quick-input-list').getByText('second').click();
  await expect(page.getByText('Line 3, column 15', { exact: true })).toBeVisible();
  await expect(page.locator('.quick-input-list')).toBeHidden();
  await press('ArrowDown', 'Home', 'F12');
  await expect(fileTab(page, 'body.h')).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByText('Line 5, column 3', { exact: true })).toBeVisible();
});

test('an unsaved mistake in a header is underlined there', async () => {
  const { page } = app();
  await press('ControlOrMeta+Home', 'End', 'ArrowLeft', 'ArrowLeft', 'F12');
  await expect(fileTab(page, 'body.h')).toHaveAttribute('aria-selected', 'true');
  await pasteOver(page, HEADER.replace('int kind', '/* µ */ itn kind'));
  await expect(problemRows(page).first()).toContainText('body.h:4:11');
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await press('ControlOrMeta+Z');
  await expect(problemRows(page)).toHaveCount(0);
});

test('completion, signature help and hover know built-ins and the user’s types', async () => {
  const { page } = app();
  await press('ControlOrMeta+End', 'ArrowUp', 'ArrowUp', 'End', 'Enter');
  await page.keyboard.type('body.');
  await suggestion('where').click();
  await page.keyboard.type(' = smoothst');
  await suggestion('smoothstep').click();
  await page.keyboard.type('(0, ');
  await expect(page.locator('.parameter-hints-widget .parameter.active')).toHaveText(/edge1/);
  await press('Escape');
  await editorLines(page).first().getByText('smoothstep').hover();
  await expect(page.locator('.monaco-hover', { hasText: 'Rises smoothly' })).toBeVisible();
  await press('Escape', 'ArrowUp', 'ArrowUp', 'End', 'Home', 'ControlOrMeta+K', 'ControlOrMeta+I');
  await expect(page.locator('.monaco-hover', { hasText: 'One particle.' })).toBeVisible();
});

test('a snippet expands, and Format Document follows .clang-format', async () => {
  const { page } = app();
  await pasteOver(page, ' ');
  await page.keyboard.type('kernel1d');
  await suggestion('kernel1d').click();
  await expect(editorLines(page).first()).toContainText('if (i >= n) return;');
  await pasteOver(page, '__kernel void k(__global int*dst){dst[0]=1;dst[1]=2;}');
  await press('Alt+Shift+F');
  await expect(editorLines(page).first()).toContainText('(__global int *dst) {');
  app().write('.clang-format', 'PointerAlignment: Left\n');
  await press('Alt+Shift+F');
  await expect(editorLines(page).first()).toContainText('(__global int* dst) {');
});

test('a quick fix replaces pasted characters', async () => {
  const { page } = app();
  await pasteOver(page, '__kernel void k(__global int *dst) { dst[0]\u00A0= 5 − 1; }');
  await expect(problemRows(page).filter({ hasText: 'Pasted' })).toHaveCount(2);
  await press('Alt+Enter');
  await expect(page.locator('.action-widget').first()).toContainText('Replace all 2 pasted');
  await expect(page.locator('.action-widget :focus')).toHaveCount(1);
  await press('ArrowDown', 'Enter');
  await expect(editorLines(page).first()).toContainText('dst[0] = 5 - 1;');
  await expect(problemRows(page)).toHaveCount(0);
});

test('a source that never built gets its define and a launch, and runs on save', async () => {
  const { page } = app();
  await app().stubDialogs({ open: ['b.cl'] });
  await app().menu('file.open');
  await expect(editorLines(page).first()).toContainText('TILE');
  await page.getByRole('tab', { name: /^Problems/ }).click();
  await page.getByRole('button', { name: 'Add it as a define' }).click();
  await expect(problemRows(page)).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+S');
  await expect(panel(page, 'Results')).toContainText('1776');
});

test('kernels in a Python file are coloured, completed, fixed and run where they are', async () => {
  const { page } = app();
  await app().stubDialogs({ open: ['host.py'] });
  await app().menu('file.open');
  await expect(lens('Built at run time')).toBeVisible();
  await tab('Problems').click();
  await expect(problemRows(page)).toHaveText([/cuont.*host\.py:11:45/, /fills in \{n\}.*py:12:69/]);
  const colourOf = (text: string) =>
    editorLines(page)
      .first()
      .getByText(text)
      .last()
      .evaluate((at) => getComputedStyle(at).color);
  await expect(async () =>
    expect(await colourOf('70')).not.toBe(await colourOf('seventy')),
  ).toPass();
  await page.getByRole('button', { name: 'Change cuont to count' }).click();
  await expect(problemRows(page)).toHaveCount(1);
  await lens('Run other').click();
  await expect(panel(page, 'Results')).toContainText('88');
  await expect(page.getByLabel('Source 1')).toHaveValue('host.py#BROKEN');

  await editorLines(page).first().getByText('seventy').last().click();
  await press('End', 'Enter');
  await page.keyboard.type('dst[0] += seve');
  await suggestion('seventy').click();
  await page.keyboard.type(';');
  await press('ControlOrMeta+/');
  await expect(editorLines(page).first()).toContainText('// dst[0] += seventy;');
  await press('ControlOrMeta+/');
  await lens('Run fill').click();
  await expect(panel(page, 'Results')).toContainText('147');
});

test('Clang dims branches, expands macros, finds references and renames across files', async () => {
  const { page } = app();
  await app().stubDialogs({ open: ['scale.cl'] });
  await app().menu('file.open');
  const lines = editorLines(page).first();
  await expect(lines.locator('.inactive-code', { hasText: '555' })).toBeVisible();
  await expect(lines.locator('.inactive-code', { hasText: '333' })).toHaveCount(0);
  await lines.getByText('SCALED').click();
  await press('ControlOrMeta+K', 'ControlOrMeta+I');
  await expect(page.locator('.monaco-hover', { hasText: '(gain(333) + 1)' })).toBeVisible();

  await press('Escape', 'ControlOrMeta+End', 'ArrowUp', 'ArrowUp', 'Home', 'F2');
  const field = page.locator('.rename-box input');
  await expect(field).toHaveValue('dst');
  await field.fill('gain');
  await press('Enter');
  await expect(notices(page)).toContainText("dst can't be renamed: gain clashes");
  await notices(page).getByRole('button').click();
  await press('ControlOrMeta+1', 'F2');
  await expect(field).toBeFocused();
  await field.fill('out');
  await press('Enter');
  await expect(lines).toContainText('int *out');

  await press('End', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'Shift+F12');
  await expect(page.locator('.peekview-widget')).toContainText('References (3)');
  await press('Escape');
  await expect(page.locator('.peekview-widget')).toHaveCount(0);
  await press('F2');
  await expect(field).toBeFocused();
  await field.fill('boost');
  await press('Enter');
  await expect(lines).toContainText('boost(2)');
  await lens('Run scale').click();
  await expect(panel(page, 'Results')).toContainText('671');
  await showJob(app(), 'scale');
  await expect(lines).toContainText('"out": "dst"');
});

test('the time above a kernel with launches of several sizes is their sum, and says so', async () => {
  const steps = [64, 1].map((size) => ({ kernel: 'k', global: [size], args: ['dst'] }));
  const buffers = { dst: { type: 'int', shape: [64] } };
  app().write('two.cl', '__kernel void k(__global int *dst) { dst[get_global_id(0)] = 1; }');
  app().write('two.clwb.json', JSON.stringify({ version: 1, sources: ['two.cl'], buffers, steps }));
  await app().stubDialogs({ open: ['two.cl'] });
  await app().menu('file.open');
  await lens('Run k').click();
  await expect(lens(/s\sfor\s2\slaunches\son/)).toHaveCount(1);
});

test('beside the source, a line and its instructions each show the other', async () => {
  const { page } = app();
  const source = `kernel void k(global float *a) {
for (int i = get_global_id(0); i < a[0]; i++)
a[i] = a[i] / a[1];
}`;
  await pasteOver(page, source);
  await tab('Assembly').click();
  await page.getByRole('button', { name: 'Show Beside the Source' }).click();
  const listing = page.getByRole('tabpanel', { name: 'Assembly' }).locator('.assembly-listing');
  const picked = page.locator('.editor-host .assembly-picked');
  const top = async (found: typeof picked) => (await found.first().boundingBox())?.y;
  const line = page.locator('.editor-host .view-line', { hasText: 'a[1]' });
  const pickedIsLine = async () => (await top(picked)) === (await top(line));

  await expect(page.locator('.editor-host .assembly-tint-4')).toBeVisible();
  await line.click();
  await expect(listing.locator('.assembly-picked').first()).toBeVisible();
  await press('ArrowUp');
  await expect.poll(pickedIsLine).toBe(false);
  await listing.locator('.view-line', { hasText: 'div' }).first().click();
  await expect.poll(pickedIsLine).toBe(true);
  await app().menu('layout.reset');
  await tab('Assembly').click();
  await expect(page.getByRole('button', { name: 'Show Beside the Source' })).toBeVisible();
});
