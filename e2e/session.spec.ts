import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { driverEnvironment } from '../testing/drivers';
import { type App, expect, test } from './app';
import { editorLines, fileTab, notices, panel, pasteOver } from './workbench';

function stored(app: App, name: string): string {
  const path = join(app.userData, 'settings', `${name}.json`);
  return fs.existsSync(path) ? fs.readFileSync(path, 'utf8') : '';
}

const onDisk = (app: App, name: string, text: string) =>
  expect.poll(() => stored(app, name)).toContain(text);
const picker = (app: App) => app.page.locator('.device-picker input');
const sash = (app: App) => app.page.getByRole('separator', { name: 'Resize panels' });

test('unsaved text, tabs, layout and device outlive kill -9, a quit and a crash of the page', async ({
  launch,
}) => {
  const env = driverEnvironment('pocl', 'oclgrind');
  const first = await launch({
    env,
    files: { 'a.cl': '// a\n', 'b.cl': '// b\n' },
    open: ['a.cl', 'b.cl'],
  });
  const { userData } = first;
  await expect(editorLines(first.page)).toContainText('// a');
  await pasteOver(first.page, '// typed before the kill');
  await first.page.keyboard.press('ControlOrMeta+N');
  await expect(fileTab(first.page, 'untitled-1.cl')).toBeVisible();
  await first.page.keyboard.insertText('// never named');
  await first.page.getByRole('tab', { name: 'Output' }).click();
  await sash(first).press('ArrowUp');
  await expect(sash(first)).not.toHaveAttribute('aria-valuenow', '52');
  const size = await sash(first).getAttribute('aria-valuenow');
  await picker(first).click();
  await first.page
    .getByRole('option', { name: /Oclgrind/ })
    .last()
    .click();
  await onDisk(first, 'drafts', 'never named');
  await onDisk(first, 'device', 'pickedKey');
  first.process.kill('SIGKILL');
  await once(first.process, 'exit');
  first.write('a.cl', '// changed meanwhile\n');

  const second = await launch({ env, userData });
  await expect(editorLines(second.page)).toHaveText('// never named');
  await expect(panel(second.page, 'Output')).toBeVisible();
  await expect(sash(second)).toHaveAttribute('aria-valuenow', size!);
  await expect(second.page.getByRole('contentinfo')).toContainText('Oclgrind');
  await fileTab(second.page, 'a.cl').click();
  await expect(editorLines(second.page)).toHaveText('// typed before the kill');
  await expect(second.page.getByText('a.cl has changed on disk')).toBeVisible();

  await fileTab(second.page, 'b.cl').click();
  await expect(editorLines(second.page)).toContainText('// b');
  await second.page.keyboard.type('// last keys');
  await second.inMain(({ app }) => void setImmediate(() => app.quit()));
  await expect.poll(() => second.process.exitCode).toBe(0);
  expect(first.read('b.cl')).toBe('// b\n');

  const third = await launch({
    env,
    userData,
    settings: { window: '{"version": 99, "value": {}}' },
  });
  await expect(notices(third.page)).toContainText([/could not be used.*window\.json\.damaged-/]);
  await expect(editorLines(third.page)).toContainText('// last keys');
  await third.page.keyboard.insertText(' and more');
  await onDisk(third, 'drafts', 'and more');
  // Playwright gives up on a page that crashed, so the new one is read from the main process.
  await third.inMain(async ({ BrowserWindow }) => {
    const page = BrowserWindow.getAllWindows()[0].webContents;
    const reloaded = new Promise((resolve) => page.once('did-finish-load', resolve));
    process.kill(page.getOSProcessId(), 'SIGKILL');
    await reloaded;
  });
  const shown = () =>
    third.inMain(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.executeJavaScript('document.body.textContent'),
    );
  await expect.poll(shown).toMatch(/last\skeys\sand\smore.*was opened again/s);
});
