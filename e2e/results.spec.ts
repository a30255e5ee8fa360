import type { Locator } from '@playwright/test';
import { FILL, fillJob } from '../testing/jobs';
import { expect, shareApp, test } from './app';
import { panel, pasteOver, run, showJob } from './workbench';

const app = shareApp({
  files: { 'fill.cl': FILL, 'fill.clwb.json': fillJob(0) },
  open: ['fill.clwb.json'],
});

const results = () => panel(app().page, 'Results');
const button = (name: string) => results().getByRole('button', { name, exact: true });
const select = (name: string) => results().getByRole('combobox', { name, exact: true });
const viewButton = (name: string) => results().getByRole('radio', { name });
const canvas = (name: string) => results().getByRole('application', { name });
const readout = () => results().getByRole('status', { name: 'Value' });
const selectedCells = () => results().getByRole('row', { selected: true }).getByRole('cell');

async function show(buffer: string, view?: string) {
  await select('Buffer').selectOption(buffer);
  await expect(select('Buffer')).toHaveValue(buffer);
  if (view) await viewButton(view).check();
}

async function goTo(text: string) {
  await results().getByRole('textbox', { name: 'Go to index' }).fill(text);
  await app().page.keyboard.press('Enter');
}

async function rerun(text: string) {
  await showJob(app(), 'fill');
  await pasteOver(app().page, text);
  await run(app().page);
}

/** The colour at an offset from the canvas's middle. */
const colourAt = (target: Locator, dx = 0, dy = 0) =>
  target.evaluate(
    (element: HTMLCanvasElement, [dx, dy]) => {
      const [x, y] = [element.width / 2 + dx!, element.height / 2 + dy!];
      return [...element.getContext('2d')!.getImageData(x, y, 1, 1).data];
    },
    [dx, dy],
  );

const pixelsOf = (target: Locator, colour: number[]) =>
  target.evaluate((element: HTMLCanvasElement, colour) => {
    const { data } = element.getContext('2d')!.getImageData(0, 0, element.width, element.height);
    const [wanted] = new Uint32Array(Uint8Array.from(colour).buffer);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === wanted).length;
  }, colour);

const FLAW = [255, 0, 255, 255];

test.beforeAll(() => run(app().page));

test('plots with the flaws marked, and zooms to single values', async () => {
  await show('wave', 'Plot');
  const plot = canvas('Plot of wave');
  await expect.poll(() => pixelsOf(plot, FLAW)).toBeGreaterThan(0);
  for (let i = 0; i < 14; i++) await plot.press('+');
  await expect.poll(() => pixelsOf(plot, FLAW)).toBe(0);
  await goTo('70000');
  await expect.poll(() => pixelsOf(plot, FLAW)).toBeGreaterThan(0);
  await expect(readout()).toHaveText('[70000] = nan');
  await plot.press('Shift+ArrowRight');
  await expect(readout()).toHaveText(/^\[70001\] = 0\.997/);
});

test('counts each whole value of a lane in the histogram', async () => {
  await show('photo', 'Histogram');
  await select('Field').selectOption('y');
  await canvas('Histogram of photo.y').hover();
  await expect(async () => {
    await canvas('Histogram of photo.y').hover();
    await expect(readout()).toHaveText('128: 120,000 values (100%)', { timeout: 500 });
  }).toPass();
});

test('shows pixels as an image', async () => {
  await show('photo', 'Image');
  const image = canvas('Image of photo');
  await expect.poll(() => colourAt(image, -20, -20)).toEqual([255, 128, 0, 255]);
  expect(await colourAt(image, 20, 20)).toEqual([0, 128, 255, 255]);
  await image.hover();
  await expect(readout()).toHaveText(/^\[1\d\d, [12]\d\d\] = \((0|255), 128, (0|255), 0\)$/);
  await button('Alpha').click();
  await expect.poll(() => colourAt(image, 20, 20)).toEqual([0, 0, 0, 0]);
});

test('opens a matrix as a heat map, with a scale, zoom and the value under the pointer', async () => {
  await show('field');
  await expect(viewButton('Heat map')).toBeChecked();
  const [map, top] = [canvas('Heat map of field'), results().getByLabel('Top of the scale')];
  await expect(top).toHaveValue('309');
  await expect(results().getByLabel('Bottom of the scale')).toHaveValue('10');

  await map.hover();
  await app().page.mouse.wheel(0, -1600);
  await expect.poll(() => pixelsOf(map, [255, 255, 255, 255])).toBeGreaterThan(0);
  await goTo('20, 33');
  await map.hover({ position: { x: 1, y: 1 } });
  await map.hover();
  await expect(readout()).toHaveText('[20, 33] = 30');

  await top.fill('30');
  await top.press('Enter');
  await expect.poll(() => colourAt(map, 0, 20)).toEqual([0xfd, 0xe7, 0x25, 255]);
});

test('shows a slice of a 3D buffer as a grid, on the keyboard', async () => {
  await show('cube', 'Grid');
  const grid = results().getByRole('grid', { name: 'Grid of cube' });
  const cell = grid.getByRole('gridcell', { selected: true });
  await goTo('2, 57, 321');
  await expect(results().getByLabel('Slice')).toHaveValue('2');
  await expect(cell).toHaveText(String(2 * 40_000 + 57 * 400 + 321));
  await expect(cell).toBeInViewport({ ratio: 0.9 });
  await grid.press('Control+End');
  await expect(cell).toHaveText('119999');
  await expect(cell).toBeInViewport({ ratio: 0.9 });
  await results().getByLabel('Slice').fill('0');
  await expect(grid.getByRole('gridcell').last()).toHaveText('39999');
  await grid.evaluate((element) => element.scrollTo(0, 0));
  await expect(grid.getByRole('gridcell').first()).toHaveText('0');
});

test('finds one element that differs from the previous run, and keeps the view', async () => {
  await show('field', 'Heat map');
  await canvas('Heat map of field').press('0');
  await rerun(fillJob(4));
  await expect(viewButton('Heat map')).toBeChecked();
  await select('Difference').selectOption('Δ previous');
  const map = canvas('Heat map of field − previous');
  await expect.poll(() => pixelsOf(map, [0xee, 0xee, 0xee, 255])).toBeGreaterThan(1000);
  await button('1 differs').click();
  await expect(readout()).toHaveText('[200, 300] = 214 · previous 210 · Δ +4');

  await viewButton('Table').check();
  await select('Difference').selectOption('Δ input');
  await expect(selectedCells()).toHaveText(['80300', '[200, 300]', '214', '10', '+204']);
  await select('Difference').selectOption('Δ previous');
  await run(app().page);
  await expect(results()).toContainText('Same');
});

test('zooms and points in every tile at once, on one scale if asked', async () => {
  await show('field', 'Heat map');
  await results()
    .getByRole('button', { name: /side by side/ })
    .click();
  const tile = (name: string) => results().getByRole('group', { name, exact: true });
  const [before, after] = [tile('field (input)'), tile('field')];
  for (let i = 0; i < 5; i++) await after.getByRole('application').press('+');
  await goTo('20, 33');
  // The middle of a tile that did not follow would be [150, 200].
  await before.getByRole('application').click();
  await expect(before.getByRole('status')).toHaveText(/^\[(19|20|21), 3[2-4]\] = 10$/);
  await expect(after.getByRole('status')).toHaveText(/^\[(19|20|21), 3[2-4]\] = (29|30|31)$/);

  await expect(before.getByLabel('Top of the scale')).toHaveValue('10');
  await button('Same scale in every tile').click();
  await expect(before.getByLabel('Top of the scale')).toHaveValue('309');
});
