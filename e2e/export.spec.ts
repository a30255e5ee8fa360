import { execFileSync } from 'node:child_process';
import { expect, test } from './app';
import { editorLines, pasteOver, problemRows } from './workbench';

const source = (value) =>
  `__kernel void set(__global int *x) { x[get_global_id(0)] = ${value}; }\n`;

test('the kernel in the window is exported as it stands, asking before a file is replaced', async ({
  launch,
}) => {
  const app = await launch({
    files: { 'set.cl': source(1), 'out/main.py': 'mine' },
    open: ['set.cl'],
  });
  const { page } = app;
  await expect(editorLines(page)).toContainText('set');
  await pasteOver(page, source(42));
  await app.stubDialogs({ open: ['out'] });
  const question = page.getByRole('dialog', { name: 'Replace 1 file in out?' });

  await app.menu('export.python');
  await question.getByRole('button', { name: 'Cancel' }).click();
  expect(app.read('out/main.py')).toBe('mine');

  await app.menu('export.python');
  await question.getByRole('button', { name: 'Replace' }).click();
  await page
    .getByRole('dialog', { name: 'Exported main.py' })
    .getByRole('button', { name: 'Close' })
    .click();
  expect(String(execFileSync('/usr/bin/python3', [app.path('out/main.py')]))).toContain(
    'x[i] = 42 42',
  );

  await pasteOver(page, source('nothing'));
  await app.menu('export.c');
  await expect(problemRows(page).first()).toContainText('nothing');
});
