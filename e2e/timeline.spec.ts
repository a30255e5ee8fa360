import { readFileSync } from 'node:fs';
import { PAIR, PAIR_SOURCE } from '../testing/jobs';
import { expect, shareApp, test } from './app';
import { fileTab, panel, run } from './workbench';

const INTERCEPT = readFileSync('engine/tasks/trace/files/fixtures/intercept.json', 'utf8');
const MARKUP = '<img src=x onerror=alert(1)>';

const app = shareApp({
  files: {
    'pair.cl': PAIR_SOURCE,
    'pair.clwb.json': PAIR,
    'app.json': INTERCEPT,
    'cut.json': INTERCEPT.slice(0, INTERCEPT.indexOf('R; 1228800')).replaceAll('blur', MARKUP),
  },
  open: ['pair.clwb.json', 'app.json'],
});

const timeline = () => panel(app().page, 'Timeline');
const canvas = () => timeline().getByRole('application');
const button = (name: string | RegExp) => timeline().getByRole('button', { name, exact: true });
const rows = (name = 'Commands') =>
  timeline().getByRole('table', { name }).getByRole('rowgroup').getByRole('row');
const selectedRow = () => rows().and(timeline().locator('[aria-selected=true]'));
const note = (name: string) => timeline().getByRole('note', { name });
const details = () => timeline().getByRole('region', { name: 'Details' });

test.describe.configure({ mode: 'serial' });

test("opens the Intercept Layer's trace from the command line, with its findings", async () => {
  await expect(note('Source')).toContainText('app.json Intel(R) UHD Graphics');
  await app().page.getByRole('button', { name: 'Maximise the side panel' }).click();
  await expect(rows()).toHaveText([/WRITE_BUFFER/, /blur.*640 × 480/, /MAP_BUFFER/]);
  const findings = timeline().getByRole('region', { name: 'Findings' });
  await expect(findings).toContainText('local size 10 × 4 = 40');
  await findings.getByRole('button').click();
  await expect(selectedRow()).toContainText('blur');
  await canvas().press('Shift+ArrowUp');
  await expect(details()).toContainText('clEnqueueMapBuffer( R; blocking )');
});

test('totals a range dragged on the ruler, and zooms from the overview', async () => {
  const { mouse } = app().page;
  async function drag(over: ReturnType<typeof canvas>, from: number, to: number, down = 8) {
    const { x, y, width } = (await over.boundingBox())!;
    await mouse.move(x + width * from, y + down);
    await mouse.down();
    await mouse.move(x + width * to, y + down);
    await mouse.up();
  }
  await button('Fit').click();
  await drag(canvas(), 0.6, 0.8);
  const totals = timeline().getByRole('status', { name: 'Range totals' });
  await expect(totals).toHaveText(/µs, 100% busy · 1 command, 480 µs$/);
  await expect(rows()).toHaveText([/blur/]);
  await button('Clear the range').click();
  await expect(rows()).toHaveCount(3);

  await rows().nth(1).click();
  await app().page.keyboard.down('Shift');
  await drag(canvas(), 0.6, 0.8, 50);
  await app().page.keyboard.up('Shift');
  await expect(totals).toBeVisible();
  expect(await app().page.evaluate(() => String(getSelection()))).toBe('');
  await button('Clear the range').click();

  await drag(timeline().getByRole('img', { name: /^Overview/ }), 0.5, 0.75);
  await expect(note('Time in view')).toHaveText(/^36\d µs to 55\d µs$/);
});

test('shows what there is of a dropped trace that was cut off, with its markup as text', async () => {
  await app().drop(canvas(), 'cut.json');
  await expect(timeline()).toContainText('The file is cut off');
  await rows().nth(1).click();
  await expect(details().locator('strong')).toHaveText(MARKUP);
  await expect(timeline().locator('img')).toHaveCount(0);
});

test('searches, sorts and groups a run, in step with the selection', async () => {
  await run(app().page);
  await expect(note('Source')).toContainText('pair');
  await canvas().press('/');
  await expect(timeline().getByRole('searchbox')).toBeFocused();
  await app().page.keyboard.type('twice');
  await expect(rows()).toHaveCount(5);
  await app().page.keyboard.press('Shift+Enter');
  await expect(timeline().getByRole('status', { name: 'Matches' })).toHaveText('5/5');
  await expect(rows().last()).toHaveAttribute('aria-selected', 'true');
  await button('Start').click();
  await expect(rows().first()).toHaveAttribute('aria-selected', 'true');
  await button('Start').click();
  await timeline().getByRole('searchbox').press('Escape');

  await button('Totals by name').click();
  await button('Count').click();
  await expect(rows('Command totals').first().getByRole('cell')).toContainText(['twice', '5']);
  await expect(rows('Command totals').first()).toHaveAttribute('aria-selected', 'true');
  await button('Each command').click();
});

test('gives details, and follows dependencies and ranges on the keyboard', async () => {
  for (const text of ['Global60', 'Local3', 'Size480 B', 'B/s', 'nN = 2', 'Waited forx'])
    await expect(details()).toContainText(text);
  await canvas().press('[');
  await expect(selectedRow()).toContainText('FILL_BUFFER');
  await canvas().press(']');
  await canvas().press('Shift+ArrowRight');
  await canvas().press('Shift+ArrowRight');
  await expect(rows().filter({ hasText: 'twice' })).toHaveCount(3);
  await expect(selectedRow()).toContainText('twice');
});

test('has the overview as wide as the plot, and explains the gap under the pointer', async () => {
  const strip = (await timeline()
    .getByRole('img', { name: /^Overview/ })
    .boundingBox())!;
  const plot = (await canvas().boundingBox())!;
  expect(strip.x + strip.width).toBe(plot.x + plot.width);
  await button('Clear the range').click();
  await canvas().press('g');
  const length = await rows('Gaps').first().getByRole('cell').first().innerText();
  await expect(details()).toContainText(`Idle for ${length}`);
  await canvas().hover({ position: { x: plot.width / 2, y: 52 } });
  await expect(app().page.getByRole('tooltip')).toContainText(`Idle for ${length}`);
  await button('Each command').click();
  await rows().filter({ hasText: 'twice' }).first().click();
});

test('jumps to the kernel and to the step', async () => {
  const { page } = app();
  await button('Go to the kernel').click();
  await expect(fileTab(page, 'pair.cl')).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByText('Line 2, column 15')).toBeVisible();
  await canvas().press('Shift+Enter');
  const line = PAIR.split('\n').findIndex((text) => text.includes('"kernel"'));
  await expect(page.getByText(`Line ${line}, column 9`)).toBeVisible();
});
