import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../testing/folders';
import { expect, shareApp, test } from './app';
import { editorLines, fileTab, notices, panel, pasteOver, run, runStatus } from './workbench';

const FILL = 'kernel void fill(global int *out) { out[get_global_id(0)] = 1; }\n';
const JOB = `// Mine.
{
  "version": 1,
  "sources": ["k.cl"],
  "buffers": { "out": { "type": "int", "shape": [4] } },
  "steps": [{ "kernel": "fill", "global": [4], "args": { "out": "out" } }]
}
`;

const app = shareApp({
  files: { 'src/k.cl': FILL, 'src/k.clwb.json': JOB, 'deep/er/needle.h': '// 1\n// 2\n// 3\n' },
  open: ['.'],
});

const treeItem = (name: string) => app().page.getByRole('treeitem', { name, exact: true });
const press = (key: string) => app().page.keyboard.press(key.replace('Mod', 'ControlOrMeta'));
const button = (name: string) => app().page.getByRole('button', { name, exact: true });
const expectInFront = (name: string) =>
  expect(fileTab(app().page, name)).toHaveAttribute('aria-selected', 'true');
const editor = () => app().page.getByRole('textbox', { name: 'Code editor' });
const bytes = (name: string) => fs.readFileSync(app().path(name), 'latin1');

async function open(name: string, contents: string) {
  app().write(name, Buffer.from(contents, 'latin1'));
  await treeItem(name).dblclick();
  await expectInFront(name);
  await expect(editor()).toBeFocused();
}

async function palette(key: string, query: string, first: string) {
  await press(key);
  await expect(app().page.getByLabel('File or command')).toBeFocused();
  await app().page.keyboard.type(query);
  await expect(app().page.getByRole('dialog').getByRole('option').first()).toContainText(first);
  await press('Enter');
}

async function answerName(name: string) {
  await app().page.getByRole('dialog').getByLabel('Name').fill(name);
  await press('Enter');
}

test.describe.configure({ mode: 'serial' });

test('a folder opens as a tree that works from the keyboard', async () => {
  const { page } = app();
  await expect(page.getByRole('treeitem')).toHaveText(['deep', 'src']);
  await expect(page.getByRole('region', { name: 'Recent' })).toContainText('workspace');
  await press('Mod+Shift+E');
  await expect(page.getByRole('tree')).toBeFocused();
  await press('s');
  await press('ArrowRight');
  await expect(treeItem('k.cl')).toBeVisible();
  await press('ArrowDown');
  await press('Enter');
  await expectInFront('k.cl');
  await expect(page.locator('.editor-tabs').getByRole('tab')).toHaveText(['k.cl']);
  await expect(editor()).toBeFocused();
});

test('a renamed kernel takes its job and its unsaved text along', async () => {
  const { page } = app();
  await press('Mod+End');
  await page.keyboard.insertText('// unsaved');
  await treeItem('k.cl').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Rename…' }).click();
  await answerName('a/b.cl');
  await expect(page.getByRole('dialog')).toContainText('cannot hold a slash');
  await answerName('fill.cl');
  await expectInFront('fill.cl');
  await expect(treeItem('fill.clwb.json')).toBeVisible();
  await expect.poll(() => app().read('src/fill.clwb.json')).toBe(JOB.replace('k.cl', 'fill.cl'));
  expect(fs.readdirSync(app().path('src'))).toEqual(['fill.cl', 'fill.clwb.json']);
  await expect(editorLines(page)).toContainText('// unsaved');
  await app().menu('file.revert');
  await expect(editorLines(page)).not.toContainText('// unsaved');

  await treeItem('src').click();
  await press('F2');
  await answerName('deep');
  await expect(notices(page)).toContainText('deep exists already');
  await button('Dismiss').click();
  await page.getByRole('tree').press('F2');
  await answerName('lib');
  await expect(fileTab(page, 'fill.cl')).toHaveAttribute('title', app().path('lib/fill.cl'));
  await expect(treeItem('lib')).toHaveAttribute('aria-selected', 'true');
});

test('the tree makes a file, and moves one to the trash', async () => {
  const trash = makeFolder();
  await treeItem('lib').click();
  await button('New File').click();
  await answerName('made.h');
  await expectInFront('made.h');
  expect(app().read('lib/made.h')).toBe('');
  await app().inMain(
    ({ shell }, trash) => {
      // The system's trash needs a desktop.
      const { renameSync } = process.mainModule!.require('node:fs');
      shell.trashItem = async (path) => renameSync(path, trash);
    },
    join(trash, 'trashed'),
  );
  for (const name of ['fill.cl', 'made.h']) {
    await treeItem(name).click();
    await expectInFront(name);
  }
  await app().menu('edit.comment');
  await press('Delete');
  await button('Move to Trash').click();
  await expect(fileTab(app().page, 'made.h')).toHaveCount(0);
  await expect(treeItem('made.h')).toHaveCount(0);
  expect(fs.readdirSync(trash)).toContain('trashed');
  await expect(app().page.getByRole('tree')).toBeFocused();
});

test('a new kernel runs before it has a name, and asks for one when saved', async () => {
  const { page } = app();
  await press('Mod+N');
  await expectInFront('untitled-1.cl');
  await pasteOver(page, FILL);
  await expect(page.getByRole('tabpanel', { name: 'Launch' })).toContainText('out');
  await run(page);
  await expect(runStatus(page)).toContainText('Kernel');
  await app().stubDialogs({ save: 'named.cl' });
  // Saved before its build has ended, the job must still follow the kernel.
  const edited = FILL.replace('*out', '*out, int extra');
  await pasteOver(page, edited);
  await press('Mod+S');
  await expectInFront('named.cl');
  await expect(page.getByLabel('Value of extra')).not.toHaveValue('');
  await expect(page.getByRole('contentinfo')).toContainText('Line 2, column 1');
  await expect(fileTab(page, 'untitled-1.cl')).toHaveCount(0);
  expect(app().read('named.cl')).toBe(edited);
  await app().stubDialogs({ save: 'again.cl' });
  await press('Mod+Shift+S');
  await expectInFront('again.cl');
});

test('a tab can be dragged to another place', async () => {
  const { page } = app();
  await treeItem('fill.clwb.json').click();
  await fileTab(page, 'fill.clwb.json').dragTo(fileTab(page, 'fill.cl'));
  await expect(page.locator('.editor-tabs').getByRole('tab').first()).toHaveText('fill.clwb.json');
});

test('the palette finds files, lines and commands', async () => {
  const { page } = app();
  await palette('Mod+P', 'erndl', 'needle.h');
  await expectInFront('needle.h');
  await palette('Mod+P', ':3:2', 'line 3');
  await expect(page.getByRole('contentinfo')).toContainText('Line 3, column 2');
  await palette('Mod+Shift+P', 'close tab', 'Close Tab');
  await expect(fileTab(page, 'needle.h')).toHaveCount(0);
  await press('Mod+Shift+T');
  await expectInFront('needle.h');
});

test('the theme follows the choice, and the window zooms', async () => {
  const { page } = app();
  await page.emulateMedia({ colorScheme: null });
  await palette('Mod+Shift+P', 'theme dark', 'Theme: Dark');
  await expect(page.locator('.monaco-editor[role=code]')).toHaveClass(/vs-dark/);
  await app().menu('theme.light');
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  const ratio = () => page.evaluate(() => devicePixelRatio);
  await press('Mod+=');
  await expect.poll(ratio).toBeGreaterThan(1);
  await press('Mod+0');
  await expect.poll(ratio).toBe(1);
});

test('a change on disk is taken in, or offered if the tab has changes too', async () => {
  const { page } = app();
  await open('shared.h', '// one\n');
  app().write('shared.h', '// two\n');
  await expect(editorLines(page)).toHaveText('// two');

  await pasteOver(page, '// mine\n');
  app().write('shared.h', '// three\n');
  await button('Show Changes').click();
  await expect(page.getByRole('region', { name: 'Changes against the disk' })).toContainText(
    'three',
  );
  await button('Load from Disk').click();
  await expect(editorLines(page)).toHaveText('// three');
  await app().menu('edit.undo');
  await expect(editorLines(page)).toHaveText('// mine');

  app().write('shared.h', '// four\n');
  await press('Mod+S');
  await expect(page.getByRole('dialog')).toContainText('shared.h has changed on disk');
  await button('Cancel').click();
  expect(app().read('shared.h')).toBe('// four\n');
  await button('Keep Mine').click();
  await press('Mod+S');
  await expect.poll(() => app().read('shared.h')).toBe('// mine\n');

  fs.rmSync(app().path('shared.h'));
  await expect(page.getByText('shared.h was deleted')).toBeVisible();
  await press('Mod+S');
  await expect(page.getByText('shared.h was deleted')).toBeHidden();
  expect(app().read('shared.h')).toBe('// mine\n');
});

test("a job's conflict shows while its kernel is in front", async () => {
  const { page } = app();
  await fileTab(page, 'fill.clwb.json').click({ button: 'middle' });
  await fileTab(page, 'fill.cl').click();
  await page.getByLabel('Global size x').fill('3');
  await press('Enter');
  await expect(fileTab(page, 'fill.cl').getByRole('img', { name: 'unsaved' })).toBeVisible();
  app().write('lib/fill.clwb.json', JOB.replace('k.cl', 'fill.cl').replace('Mine', 'Theirs'));
  await expect(page.getByText('fill.clwb.json has changed on disk')).toBeVisible();
  await button('Load from Disk').click();
  await expect(page.getByLabel('Global size x')).toHaveValue('4');
});

test("the editor's menu cuts and pastes, and opens from the keyboard too", async () => {
  const { page } = app();
  const item = (name: string) => page.getByRole('menuitem', { name, exact: true });
  await open('menu.h', '// one two');
  await press('End');
  await press('Control+Shift+ArrowLeft');
  await press('Shift+F10');
  await item('Cut').click();
  await expect(editorLines(page)).toHaveText('// one');
  await editorLines(page).click({ button: 'right', position: { x: 1, y: 18 } });
  await item('Paste').click();
  await expect(editorLines(page)).toHaveText('two// one');
  await app().menu('file.revert');
});

test('a save keeps the byte-order mark and the line ends', async () => {
  await open('windows.h', '\xef\xbb\xbf// a\r\n// b\r\n// c\r\n');
  await press('End');
  await app().page.keyboard.type('1\n// 2');
  await press('Mod+S');
  await expect.poll(() => bytes('windows.h')).toBe('\xef\xbb\xbf// a1\r\n// 2\r\n// b\r\n// c\r\n');
});

test('a file that is not UTF-8 opens, and is converted only on request', async () => {
  const { page } = app();
  await open('latin.h', '// 5 \xb5s\n');
  await expect(page.getByText('latin.h is not UTF-8')).toBeVisible();
  await press('Mod+End');
  await page.keyboard.insertText('// plain é');
  await press('Mod+S');
  await button('Cancel').click();
  expect(bytes('latin.h')).toBe('// 5 \xb5s\n');
  await press('Mod+S');
  await button('Save as UTF-8').click();
  await expect.poll(() => app().read('latin.h')).toBe('// 5 \ufffds\n// plain é');
  await expect(page.getByText('latin.h is not UTF-8')).toBeHidden();
});

test('files open from a drop, from a second start and from the recent list', async () => {
  const { page } = app();
  const elsewhere = makeFolder({ 'one/dropped.h': '// dropped', 'two/second.h': '// second' });
  await app().drop(page.locator('.editor-area'), join(elsewhere, 'one/dropped.h'));
  await expect(editorLines(page)).toHaveText('// dropped');

  const { executable, args } = JSON.parse(process.env.CLWB_LAUNCH!);
  const flags = [...args, `--user-data-dir=${app().userData}`];
  const second = spawn(executable, [...flags, 'two/second.h'], { cwd: elsewhere, stdio: 'ignore' });
  expect(await once(second, 'exit')).toEqual([0, null]);
  await expect(editorLines(page)).toHaveText('// second');

  await app().menu(`recent:${join(elsewhere, 'one/dropped.h')}`);
  await expectInFront('dropped.h');
});

test('tabs that do not fit are listed, and a panel can take the whole area', async () => {
  const { page } = app();
  await page.locator('.editor-tabs').getByRole('button', { name: 'All tabs' }).click();
  await page.getByRole('menuitemradio', { name: 'fill.cl', exact: true }).click();
  await expect(fileTab(page, 'fill.cl')).toBeInViewport({ ratio: 0.9 });

  const before = (await panel(page, 'Timeline').boundingBox())!;
  await button('Maximise the left panel').click();
  await expect(editorLines(page)).toBeHidden();
  await run(page);
  expect((await panel(page, 'Timeline').boundingBox())!.height).toBeGreaterThan(2 * before.height);
  await press('Mod+Shift+J');
  await expect.poll(() => panel(page, 'Timeline').boundingBox()).toEqual(before);
});

test('each layout keeps its own sizes and places, until it is reset', async () => {
  const { page } = app();
  const width = async (name: string) => (await panel(page, name).boundingBox())!.width;
  const dockOf = (name: string) => page.locator('[data-side]', { has: panel(page, name) });
  const launch = await width('Launch');

  await press('Mod+Alt+3');
  await page.getByRole('tab', { name: 'Bench' }).click();
  const bench = await width('Bench');
  expect(bench).toBeGreaterThan(1.4 * launch);
  await expect(editorLines(page)).toBeVisible();
  await page.getByRole('separator', { name: 'Resize side' }).press('ArrowRight');
  await expect.poll(() => width('Bench')).toBeLessThan(bench - 20);
  const narrowed = await width('Bench');
  const strip = page.getByRole('tablist', { name: 'Panels on the side' });
  const targetPosition = { x: (await strip.boundingBox())!.width - 4, y: 10 };
  await page.getByRole('tab', { name: 'Output' }).dragTo(strip, { targetPosition });
  await expect(dockOf('Output')).toHaveAttribute('data-side', 'side');

  await page.getByRole('radio', { name: 'Writing' }).check();
  await expect.poll(() => width('Launch')).toBeCloseTo(launch, 0);
  await press('Mod+Alt+3');
  await expect.poll(() => width('Output')).toBeCloseTo(narrowed, 0);
  await app().menu('layout.reset');
  await expect.poll(() => width('Bench')).toBeCloseTo(bench, 0);
  await press('Mod+Alt+1');
});

test('the keyboard stays in view when what it was in moves or is hidden', async () => {
  const tab = (name: string) => app().page.getByRole('tab', { name });
  const trips = [
    [['Mod+2', 'Mod+Alt+3'], tab('Launch')],
    [['Mod+5', 'Mod+Alt+1'], tab('Launch')],
    [['Mod+Alt+B'], editor()],
    [['Mod+Alt+B', 'Mod+Shift+M', 'Mod+1', 'Mod+Shift+J'], tab('Problems')],
    [['Mod+J'], editor()],
    [['Mod+J', 'Mod+Shift+E', 'Mod+B'], editor()],
  ] as const;
  for (const [keys, holder] of trips) {
    for (const key of keys) await press(key);
    await expect(holder, keys.join(' ')).toBeFocused();
  }
  await press('Mod+B');
});

test('text that is cut short shows whole under the pointer', async () => {
  const { page } = app();
  const long = `12 /* ${'long '.repeat(40)}*/`;
  const field = panel(page, 'Launch').getByLabel('Offset').first();
  await field.evaluate((input: HTMLInputElement, text) => (input.value = text), long);
  await field.hover();
  await expect(page.getByRole('tooltip')).toHaveText(long);
  await page.mouse.move(0, 0);
  await expect(page.getByRole('tooltip')).toHaveCount(0);
});

test("a button's tooltip follows the pointer and the keyboard, and Escape closes it", async () => {
  const { page } = app();
  const tip = page.getByRole('tooltip');
  await button('Stop').hover();
  await expect(tip).toHaveText(/^Stop \(.+\)$/);
  await button('Run').hover();
  await expect(tip).toHaveText(/^Run \(.+Enter\)$/);
  await page.mouse.move(0, 0);
  await expect(tip).toHaveCount(0);
  await button('Run').press('Tab');
  await expect(tip).toHaveText(/^Stop/);
  await press('Escape');
  await expect(tip).toHaveCount(0);
  await expect(button('Stop')).toBeFocused();
});

test('tooltips, menus, dialogs and tabs work from the keyboard, and give the focus back', async () => {
  const { page } = app();
  const item = (name: string) => page.getByRole('menuitem', { name });
  const tab = (name: string) => page.getByRole('tab', { name, exact: true });
  await button('Actions for the job').press('Shift+Tab');
  await press('Tab');
  await expect(page.getByRole('tooltip')).toHaveText('Actions for the job');
  await press('Enter');
  await expect(item('Wrap in a repeat')).toBeFocused();
  await press('u');
  await expect(item('Undo the last change')).toBeFocused();
  await press('Escape');
  await expect(button('Actions for the job')).toBeFocused();
  await press('Enter');
  await expect(item('Wrap in a repeat')).toBeFocused();
  await page.mouse.click(300, 300);
  await expect(page.getByRole('menu')).toHaveCount(0);
  await expect(button('Actions for the job')).toBeFocused();

  await page.getByRole('tree').press('Shift+F10');
  await expect(item('New File…')).toBeFocused();
  await press('Enter');
  await expect(page.getByRole('dialog').getByLabel('Name')).toBeFocused();
  await press('Shift+Tab');
  await expect(button('Cancel')).toBeFocused();
  await press('Escape');
  await expect(page.getByRole('tree')).toBeFocused();
  await press('Mod+Shift+P');
  await page.getByRole('dialog').getByRole('option').first().hover();
  await page.mouse.click(20, 300);
  await expect(page.getByRole('tree')).toBeFocused();

  await tab('Timeline').press('ArrowLeft');
  await expect(tab('Check')).toBeFocused();
  await expect(panel(page, 'Check')).toBeVisible();
  await press('Home');
  await expect(tab('Timeline')).toBeFocused();
  await expect(panel(page, 'Timeline')).toBeVisible();
});

test('a page takes the work area, and gives it back', async () => {
  const { page } = app();
  await palette('Mod+Shift+P', 'error reference', 'Error Reference');
  await expect(panel(page, 'Timeline')).toBeHidden();
  await press('Mod+J');
  await expect(panel(page, 'Timeline')).toBeVisible();
  await press('Mod+W');
  await expectInFront('fill.cl');
});

test('the editor splits by key and by a dragged tab, and each half has its breakpoints', async () => {
  const { page } = app();
  const [first, second] = [0, 1].map((index) => page.locator('.editor-half').nth(index));
  const cursor = page.getByRole('contentinfo');
  await fileTab(page, 'fill.cl').click();
  await press('Mod+1');
  await press('Mod+Home');
  await press('Mod+\\');
  await expect(second.getByRole('textbox', { name: 'Code editor' })).toBeFocused();
  // One that does nothing is no link.
  await expect(first.locator('.codelens-decoration a').first()).toContainText('Run fill');
  await press('End');
  await page.keyboard.insertText(' // both');
  await expect(first).toContainText('// both');
  await press('F9');
  await expect(page.locator('.debug-breakpoint')).toHaveCount(2);
  await press('Alt+O');
  await expect(cursor).toContainText('Line 1, column 1');
  await second.locator('.debug-breakpoint').click({ force: true });
  await expect(page.locator('.debug-breakpoint')).toHaveCount(0);
  await expect(cursor).toContainText('Line 1, column 73');
  await press('Alt+Z');
  await expect.poll(() => second.locator('.view-line').count()).toBeGreaterThan(2);
  await app().menu('file.revert');
  await press('Mod+W');
  await expect(second).toHaveCount(0);
  await expect(editor()).toBeFocused();

  await fileTab(page, 'fill.cl').hover();
  await page.mouse.down();
  const { x, y } = (await page.locator('.editor-area').boundingBox())!;
  await page.mouse.move(x + 100, y + 100, { steps: 10 });
  for (let i = 0; i < 2; i++) await page.getByText('Split down').hover();
  await page.mouse.up();
  await expect(second.getByRole('tab')).toHaveText(['fill.cl']);
  await expect(fileTab(page, 'fill.cl')).toHaveCount(1);
  await app().menu('split.join');
  await press('Alt+Shift+O');
  await expect(second.getByRole('textbox', { name: 'Code editor' })).toBeFocused();
  await app().menu('split.join');
});

test('text pasted on the welcome page is a new kernel', async () => {
  const { page } = app();
  const ways = {
    key: () => press('Mod+V'),
    button: () => page.getByText('Paste a kernel', { exact: true }).click(),
  };
  for (const [way, paste] of Object.entries(ways)) {
    await app().menu('welcome.show');
    await app().inMain(({ clipboard }, text) => clipboard.writeText(text), `// by ${way}\n${FILL}`);
    await paste();
    await expect(editorLines(page)).toContainText(`// by ${way}`);
    await expect(editor()).toBeFocused();
    await expect(fileTab(page, 'Welcome')).toHaveCount(0);
  }
});

test('Find in Files searches unsaved text too, replaces undoably, and outlives a runaway pattern', async () => {
  const { page } = app();
  const status = page.getByRole('status', { name: 'Search status' });
  const find = page.getByRole('textbox', { name: 'Find', exact: true });
  app().write('deep/find.h', `// 😀 zebra\n${'a'.repeat(64)}!\n`);
  for (const name of ['.git/a.h', 'node_modules/a.h']) app().write(name, 'zebra');
  app().write('binary.h', 'zebra\0');
  await pasteOver(page, '// Zebra');
  await press('Control+Shift+ArrowLeft');
  await press('Mod+Shift+F');
  await expect(find).toHaveValue('Zebra');
  await expect(status).toContainText('2 matches in 2 files. Skipped 1 file');
  for (const key of ['ArrowDown', 'End', 'Enter']) await press(key);
  await expect(page.getByRole('contentinfo')).toContainText('Line 1, column 11');
  await expect(editor()).toBeFocused();

  await page.getByLabel('Replace with').fill('horse');
  await button('Replace All').click();
  await expect(editorLines(page)).toContainText('horse');
  await expect(status).toContainText('No matches');
  expect(app().read('deep/find.h')).toContain('zebra');
  await page.locator('#sidebar').getByRole('button', { name: 'Undo' }).click();
  await expect(status).toContainText('2 matches');

  await button('Regular expression').click();
  await find.fill('(a+)+$');
  const started = page.waitForEvent('worker', (worker) => worker.url().includes('search'));
  await press('Enter');
  const ended = (await started).waitForEvent('close');
  await press('Escape');
  await ended;
  await expect(status).toContainText('Stopped');
  await find.fill('(');
  await expect(page.locator('#sidebar')).toContainText('Unterminated group');
});
