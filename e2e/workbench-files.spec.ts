import fs from 'node:fs';
import { join } from 'node:path';
import { expect, shareApp, test } from './app';
import { editorLines, fileTab, pasteOver, run, runStatus } from './workbench';

const fill = (value: number) =>
  `kernel void fill(global int *out) { out[get_global_id(0)] = ${value}; }\n`;

const JOB = `// Mine.
{
  "version": 1,
  "sources": ["src/k.cl"],
  "buffers": { "out": { "type": "int", "shape": [4] } },
  "steps": [{ "kernel": "fill", "global": [4], "args": { "out": "out" } }]
}
`;

const app = shareApp({
  files: { 'a.cl': fill(1), 'b.cl': fill(2), 'job.clwb.json': JOB, 'src/k.cl': fill(3) },
  open: ['a.cl'],
});

const unsaved = () => app().page.getByRole('img', { name: 'unsaved' });

async function open(name: string, front = name) {
  await app().stubDialogs({ open: [name] });
  await app().menu('file.open');
  await expect(fileTab(app().page, front)).toHaveAttribute('aria-selected', 'true');
}

test('an inferred job is no unsaved work until it is edited, and is then saved with its source', async () => {
  const { page } = app();
  await run(page);
  await expect(runStatus(page)).toContainText('Kernel');
  await expect(unsaved()).toHaveCount(0);

  await pasteOver(page, fill(11));
  await expect(unsaved()).toHaveCount(1);
  await page.keyboard.press('ControlOrMeta+S');
  await expect(unsaved()).toHaveCount(0);
  expect(app().read('a.cl')).toBe(fill(11));
  expect(fs.existsSync(app().path('a.clwb.json'))).toBe(false);

  await fileTab(page, 'a.clwb.json').click();
  await expect(editorLines(page)).toContainText('"a.cl"');
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.type('// Edited.\n');
  await fileTab(page, 'a.cl').click();
  await app().menu('file.save');
  await expect(unsaved()).toHaveCount(0);
  expect(app().read('a.clwb.json')).toMatch(/^\/\/ Edited\.\n.*"fill"/s);
});

test('a job opens with its sources, and still finds them when saved in another folder', async () => {
  const { page } = app();
  await open('job.clwb.json', 'k.cl');
  await fileTab(page, 'job.clwb.json').click();
  await app().stubDialogs({ save: 'src/moved.clwb.json' });
  await app().menu('file.saveAs');
  await expect(fileTab(page, 'job.clwb.json')).toHaveCount(0);
  await expect(fileTab(page, 'moved.clwb.json')).toHaveAttribute('aria-selected', 'true');
  expect(app().read('src/moved.clwb.json')).toBe(JOB.replace('src/k.cl', 'k.cl'));
  expect(app().read('job.clwb.json')).toBe(JOB);
});

test('a source saved under a new name takes its launch settings along', async () => {
  const { page } = app();
  await open('job.clwb.json', 'k.cl');
  await app().stubDialogs({ save: 'copy.cl' });
  await page.keyboard.press('ControlOrMeta+Shift+S');
  await expect(fileTab(page, 'copy.clwb.json')).toBeVisible();
  expect(app().read('copy.cl')).toBe(fill(3));
  expect(app().read('copy.clwb.json')).toBe(JOB.replace('src/k.cl', 'copy.cl'));
});

test('unsaved text is never dropped without a question', async () => {
  const { page } = app();
  await open('b.cl');
  await pasteOver(page, fill(22));

  await page.keyboard.press('ControlOrMeta+W');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(editorLines(page)).toContainText('22');

  await page.keyboard.press('ControlOrMeta+W');
  await page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  await expect(fileTab(page, 'b.cl')).toHaveCount(0);
  expect(app().read('b.cl')).toBe(fill(22));
});

test('a save that fails says why and keeps the text', async () => {
  const { page } = app();
  app().write('gone.cl', fill(4));
  await open('gone.cl');
  await pasteOver(page, fill(44));
  fs.rmSync(app().path('gone.cl'));
  fs.mkdirSync(app().path('gone.cl'));
  await page.keyboard.press('ControlOrMeta+S');
  await expect(page.locator('.notices').getByRole('alert')).toContainText('gone.cl');
  await expect(unsaved()).toHaveCount(1);
  await expect(editorLines(page)).toContainText('44');
  await app().stubDialogs({ save: 'rescued.cl' });
  await app().menu('file.saveAs');
  await expect(unsaved()).toHaveCount(0);
  expect(app().read('rescued.cl')).toBe(fill(44));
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
