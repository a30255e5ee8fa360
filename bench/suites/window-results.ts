import type { Page } from '@playwright/test';
import { App } from '../../e2e/app';
import { panel } from '../../e2e/workbench';
import { median } from '../../shared/statistics/summary';
import { filterFor, type Row, type Suite } from '../suite';

const SIDE = 16384;
const LENGTH = SIDE * SIDE;
const PAGES = 24;
const VIEWS = ['Statistics', 'Histogram', 'Plot', 'Heat map', 'Image', 'Grid'];
const TILE_VIEWS = ['Plot', 'Heat map', 'Table'];
const TIMEOUT = 300_000;

const KERNEL = `__kernel void ramp(__global float *out) {
  size_t i = get_global_id(0);
  out[i] = i % 1000003;
}`;

const jobFor = (device: string, side: number) =>
  JSON.stringify({
    version: 1,
    sources: ['ramp.cl'],
    device,
    buffers: { out: { type: 'float', shape: [side, side] } },
    steps: [{ kernel: 'ramp', global: [side * side], args: ['out'] }],
  });

/** The resident memory of the window's process, in MB. */
const rendererMemory = (app: App): Promise<number> =>
  app.inMain(({ app, BrowserWindow }) => {
    const pid = BrowserWindow.getAllWindows()[0]!.webContents.getOSProcessId();
    const { memory } = app.getAppMetrics().find((metrics) => metrics.pid === pid)!;
    return (memory.workingSetSize * 1024) / 1e6;
  });

/** From Enter in "Go to index" to the end of the frame that shows the element's value. */
async function timePage(page: Page, index: number): Promise<number> {
  const input = panel(page, 'Results').getByRole('textbox', { name: 'Go to index' });
  await input.fill(String(index));
  return input.evaluate(
    async (element, value) => {
      const results = element.closest('[role=tabpanel]')!;
      const started = performance.now();
      element.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
      do await new Promise(requestAnimationFrame);
      while (
        results.querySelector('[role=row][aria-selected=true] > :last-child')?.textContent !== value
      );
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - started;
    },
    String(index % 1000003),
  );
}

async function timePages(page: Page, offset: number): Promise<number[]> {
  const times = [];
  for (let i = 1; i <= PAGES; i++)
    times.push(await timePage(page, (i * 104_729_003 + offset) % LENGTH));
  return times;
}

async function settled(page: Page): Promise<void> {
  const progress = panel(page, 'Results').getByRole('progressbar');
  // One query can follow another.
  do {
    await progress.waitFor({ state: 'detached', timeout: TIMEOUT });
    await page.waitForTimeout(300);
  } while (await progress.count());
}

/** The buffer before the run, and a difference. */
async function addTiles(page: Page): Promise<void> {
  const results = panel(page, 'Results');
  for (const count of [2, 3]) {
    await results.getByRole('button', { name: 'Add a tile' }).click();
    await results
      .getByRole('status', { name: 'Value' })
      .nth(count - 1)
      .waitFor({ timeout: TIMEOUT });
  }
  await results.getByRole('combobox', { name: 'Difference' }).selectOption({ index: 1 });
}

const show = (page: Page, name: string) =>
  panel(page, 'Results').getByRole('radio', { name }).check({ timeout: TIMEOUT });

async function mostMemoryOver(app: App, views: readonly string[]): Promise<number> {
  const { page } = app;
  let most = await rendererMemory(app);
  for (const view of views) {
    await show(page, view);
    await settled(page);
    for (const canvas of await panel(page, 'Results').getByRole('application').all())
      for (const key of ['+', '+', '+', 'ArrowRight', '+', '+', '+', '0']) await canvas.press(key);
    await settled(page);
    most = Math.max(most, await rendererMemory(app));
  }
  return most;
}

async function measure(app: App): Promise<Row[]> {
  const { page } = app;
  const results = panel(page, 'Results');
  await page.locator('.view-lines').waitFor();
  await page.waitForTimeout(2000);
  const before = await rendererMemory(app);

  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await show(page, 'Table');
  await results.getByRole('progressbar').waitFor();
  const during = await timePages(page, 0);
  await settled(page);
  const after = await timePages(page, 54_321);

  const most = await mostMemoryOver(app, VIEWS);
  await addTiles(page);
  const mostInTiles = await mostMemoryOver(app, TILE_VIEWS);
  const inTiles = await timePages(page, 98_765);
  const limit = { unit: 'ms', atMost: 100 };
  return [
    {
      name: 'Renderer growth over every view of 1 GiB',
      figure: most - before,
      unit: 'MB',
      atMost: 100,
    },
    {
      name: 'Renderer growth after three tiles of it too',
      figure: mostInTiles - before,
      unit: 'MB',
      atMost: 100,
    },
    { name: 'A page of 1 GiB, median', figure: median(after), ...limit },
    { name: 'A page of 1 GiB, slowest', figure: Math.max(...after), ...limit },
    { name: 'A page of 1 GiB in three tiles, slowest', figure: Math.max(...inTiles), ...limit },
    {
      name: 'A page during the scan for statistics, slowest',
      figure: Math.max(...during),
      ...limit,
    },
  ];
}

export const suite: Suite = async ({ device }) => {
  const filter = filterFor(device);
  await using app = await App.launch({
    files: { 'ramp.cl': KERNEL, 'ramp.clwb.json': jobFor(filter, SIDE) },
    open: ['ramp.cl'],
  });
  return await measure(app);
};
