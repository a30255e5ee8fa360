import { join } from 'node:path';
import { clwbJson } from '../testing/clwb';
import { driverEnvironment } from '../testing/drivers';
import { filesBelow, unpackFirstRelease } from '../testing/first-release';
import { type App, expect, test } from './app';
import { editorLines, fileTab, notices, panel, run } from './workbench';

const TABS = ['sketch.cl', 'sketch.clwb.json', 'untitled-1.cl', 'smooth.cl', 'smooth.clwb.json'];
const SASHES = { work: '14.167', panels: '42', 'right-panels': '40', side: '65' };
const ENTRIES = [/#4Bench 4.44 µs/, /#3Sweep of N/, /#2Bench 5.59 µs/, /#1Run 30.2 µs/];
const TRIALS = [/^32.47 µs64.*956Correct/, /^23.82 µs32.*15Correct/, /^114.9 µs16.*15Correct/];
const COMMANDS = /src.*1.33 µs.*dst.*4.08 µs.*smooth.*30.2 µs.*dst.*7.53 µs/;
const PEAKS = [
  ...['6.91 GB/s', '8.07 GB/s', '8.39 GB/s', '64.2 GFLOP/s', '51.1 GFLOP/s', '4.60 GB/s'],
  ...['5.40 GB/s', '4.64 GB/s', '5.32 GB/s', '17.1 µs', '431 ns', '46.0 µs'],
];

/** The tabs, the drafts, the layout and the history. */
async function expectSession(app: App, project: string) {
  const { page } = app;
  await expect(editorLines(page)).toContainText('0.5f * (src[i]');
  await expect(page.locator('.status-bar')).toContainText('Line 3, column 3');
  const tabs = page.getByRole('tablist', { name: 'Open files' }).getByRole('tab');
  await expect(tabs).toHaveText([...TABS, 'Compare']);
  await expect(page.getByRole('treeitem', { name: 'wide.clwb.json' })).toBeVisible();
  for (const name of ['History', 'Output', 'Launch']) await expect(panel(page, name)).toBeVisible();
  for (const [name, share] of Object.entries(SASHES))
    await expect(page.locator(`[aria-label="Resize ${name}"]`)).toHaveAttribute(
      'aria-valuenow',
      share,
    );
  await expect(page.getByLabel('Timeout')).toHaveValue('12 s');

  const { look, checked, recent } = await app.inMain(({ BrowserWindow, Menu, nativeTheme }) => {
    const [window] = BrowserWindow.getAllWindows();
    const itemsOf = (menu) => menu.items.flatMap((i) => (i.submenu ? itemsOf(i.submenu) : i));
    const items = itemsOf(Menu.getApplicationMenu());
    return {
      look: [nativeTheme.themeSource, window.webContents.getZoomLevel(), ...window.getSize()],
      checked: items.filter((item) => item.checked).map(({ id }) => id),
      recent: items.flatMap(({ id }) => /^recent:(.*)/.exec(id)?.[1] ?? []),
    };
  });
  expect(look).toEqual(['dark', -0.5, 1240, 700]);
  expect(checked).toContain('editor.runOnSave');
  expect(checked).not.toContain('run.guards');
  const opened = ['kernels/smooth.clwb.json', 'sketch.cl', 'gone.cl', ''];
  expect(recent).toEqual(expect.arrayContaining(opened.map((name) => join(project, name))));

  const entries = panel(page, 'History').getByRole('listbox').getByRole('option');
  await expect(entries).toContainText(ENTRIES);
  await expect(entries.filter({ has: page.getByLabel('baseline') })).toHaveText(ENTRIES[2]);
  await entries.filter({ hasText: '#4' }).click();
  await expect(panel(page, 'History').locator('del')).toContainText('0.25f * (src[i]');

  for (const [name, text] of [
    ['sketch.cl', '// A sketch, größer and not yet saved.'],
    ['untitled-1.cl', '// Never named.'],
  ]) {
    await fileTab(page, name).click();
    await expect(editorLines(page)).toHaveText(text);
    await expect(fileTab(page, name).getByLabel('unsaved')).toBeVisible();
  }
  await fileTab(page, 'smooth.cl').click();
}

/** The settings and the measurements in other views. */
async function expectOtherViews(app: App, project: string) {
  const { page } = app;
  await app.menu('sidebar.hosts');
  await expect(page.getByRole('listitem', { name: 'gpu-box' })).toContainText('Disconnected');
  await app.menu('sidebar.files');
  await app.menu('compare.show');
  await expect(page.getByLabel(/Compare against Oclgrind/)).toBeChecked();
  await app.menu('peaks.show');
  for (const figure of PEAKS) await expect(page.locator('main')).toContainText(figure);
  await app.menu('file.close');
  await fileTab(page, 'smooth.cl').click();

  await app.menu('layout.measure');
  await app.menu('bench.show');
  await expect(panel(page, 'Bench').getByLabel('Cache')).toHaveValue('cold');
  await expect(panel(page, 'Bench').getByLabel('Up to')).toHaveValue('0.02 s');
  await app.menu('tuning.show');
  const tuning = panel(page, 'Tuning');
  await expect(tuning.getByRole('rowgroup').getByRole('row')).toHaveText(TRIALS);
  await expect(tuning).toContainText(/Best 2.47 µs.*3 of 3 tried/);
  const settings = { Strategy: 'random', Budget: '50 trials', Seed: '7' };
  for (const [label, value] of Object.entries(settings))
    await expect(tuning.getByLabel(label, { exact: true })).toHaveValue(value);
  await app.stubDialogs({ open: [join(project, 'smooth.trace.json')] });
  await app.menu('trace.open');
  await expect(panel(page, 'Timeline')).toContainText(COMMANDS);
}

test('all that the first release stored opens, and outlasts what is stored beside it', async ({
  launch,
}) => {
  const drivers = driverEnvironment('pocl', 'oclgrind');
  const { devices } = await clwbJson(['devices'], { env: drivers });
  const device = devices.find(({ platform }) => platform.startsWith('Portable'));
  const { root, files } = unpackFirstRelease(device);
  const [project, userData] = [join(root, 'project'), join(root, 'user-data')];
  const env = { ...drivers, CLWB_DATA: join(root, 'data'), CLWB_SSH: 'false' };
  const clwb = (...args: string[]) => clwbJson(args, { env, cwd: project });

  const first = await launch({ env, userData });
  await expectSession(first, project);
  await expectOtherViews(first, project);
  await run(first.page);
  await first.menu('layout.write');
  await expect(notices(first.page)).toHaveCount(0);
  await first.inMain(({ app }) => void setImmediate(() => app.quit()));
  await expect.poll(() => first.process.exitCode).toBe(0);

  const resumed = await clwb('tune', 'kernels/wide.clwb.json', '--trials', '3');
  expect(resumed).toMatchObject({ exit: 0, resumed: 2, results: { length: 3 } });
  expect(resumed.results.slice(0, 2)).toMatchObject([
    { params: { WG: 16 }, medianNs: 2996 },
    { params: { WG: 32 }, medianNs: 3396 },
  ]);
  const against = ['--max-time', '0.01', '--baseline', 'smooth.baseline.json'];
  const benched = await clwb('bench', 'kernels/smooth.clwb.json', ...against);
  const kernels = [{ name: 'smooth', beforeNs: 5590 }];
  expect(benched.comparison).toMatchObject({ kernels, differences: [] });
  const { entries } = await clwb('history', 'kernels/smooth.clwb.json');
  expect(entries.map(({ id }) => id)).toEqual([6, 5, 4, 3, 2, 1]);
  expect(entries[3].sweep.points.map(({ medianNs }) => medianNs)).toEqual([11251, 8175.5]);

  const second = await launch({ env, userData });
  await expectSession(second, project);
  await expect(notices(second.page)).toHaveCount(0);
  await second.close();

  const now = {
    ...filesBelow(root, 'data'),
    ...filesBelow(root, 'project'),
    ...filesBelow(root, 'user-data/settings'),
  };
  expect(Object.keys(now).filter((name) => /damaged|\.\d{10,}/.test(name))).toEqual([]);
  // A search goes on at the end of its file.
  for (const [name, text] of Object.entries(files))
    if (!name.startsWith('user-data')) expect(now[name]?.slice(0, text.length), name).toBe(text);
  for (const slice of ['bench', 'tune', 'compare', 'device', 'hosts']) {
    const name = `user-data/settings/${slice}.json`;
    expect(JSON.parse(now[name])).toMatchObject(JSON.parse(files[name]));
  }
});
