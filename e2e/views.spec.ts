import type { Locator } from '@playwright/test';
import type { Bridge } from '../shared/ipc/contract';
import { expect, shareApp, test } from './app';
import { panel, run } from './workbench';

declare const clwb: Bridge;

const KERNELS = `
__kernel void mark(__global const int *bias, __global int2 *grid) {
  int i = get_global_id(0);
  grid[i] = (int2)(i + bias[0], -i);
}
__kernel void count(__global long *total) { total[0] += 1; }
`;

const PASSES = 200;
const EVENTS = PASSES + 1;

/** A million rows are taller than a browser lets an element be scrolled. */
const JOB = {
  version: 1,
  sources: ['views.cl'],
  device: 'platform:portable',
  buffers: {
    bias: { type: 'int', shape: [1], init: { values: [7] } },
    grid: { type: 'int2', shape: [2000, 1000] },
    total: { type: 'long', shape: [1], init: { values: ['9007199254740993'] } },
  },
  steps: [
    { kernel: 'mark', global: [2_000_000], local: [64], args: ['bias', 'grid'] },
    { repeat: PASSES, steps: [{ kernel: 'count', global: [1], args: ['total'] }] },
  ],
};

const app = shareApp({
  files: { 'views.cl': KERNELS, 'views.clwb.json': JSON.stringify(JOB) },
  open: ['views.clwb.json'],
});

const table = (name: string) => app().page.getByRole('table', { name });
const cellsOf = (row: Locator) => row.getByRole('cell');
const firstRow = (name: string) => table(name).getByRole('row').nth(1);
const selectedRow = (name: string) => table(name).getByRole('row', { selected: true });

test.beforeAll(async () => {
  await expect(panel(app().page, 'Results')).toContainText('No results yet');
  await run(app().page);
});

test.describe('Results', () => {
  const chooser = () => panel(app().page, 'Results').getByRole('combobox', { name: 'Buffer' });
  const gridRow = (i: number) =>
    [i, `[${Math.floor(i / 1000)}, ${i % 1000}]`, i + 7, -i].map(String);

  async function goTo(text: string) {
    await app().page.getByRole('textbox', { name: 'Go to index' }).fill(text);
    await app().page.keyboard.press('Enter');
  }

  test('opens on the first output, with a column a lane', async () => {
    await expect(chooser().locator('option')).toHaveText([
      'grid',
      'total',
      'bias',
      'grid (input)',
      'total (input)',
    ]);
    await expect(panel(app().page, 'Results')).toContainText('int2[2000 × 1000]');
    await expect(table('Values of grid').getByRole('columnheader')).toHaveText([
      'Index',
      'Position',
      'x',
      'y',
    ]);
    await expect(cellsOf(firstRow('Values of grid'))).toHaveText(gridRow(0));
  });

  test('reaches every row by index, keyboard, wheel and scroll bar', async () => {
    const { page } = app();
    const values = table('Values of grid');
    const firstIndex = async () =>
      Number(await cellsOf(firstRow('Values of grid')).first().textContent());
    await goTo('1234, 567');
    await expect(cellsOf(selectedRow('Values of grid'))).toHaveText(gridRow(1_234_567));
    await expect(selectedRow('Values of grid')).toBeInViewport();

    const before = await firstIndex();
    await values.hover();
    await page.mouse.wheel(0, 66);
    await expect.poll(firstIndex).toBe(before + 3);

    await values.press('End');
    await expect(cellsOf(selectedRow('Values of grid'))).toHaveText(gridRow(1_999_999));
    await expect(selectedRow('Values of grid')).toBeInViewport({ ratio: 0.9 });

    await values.evaluate((bar) =>
      bar.scrollTo({ top: (bar.scrollHeight - bar.clientHeight) / 4 }),
    );
    await expect.poll(async () => Math.round((await firstIndex()) / 100)).toBe(5000);
    await expect(cellsOf(firstRow('Values of grid'))).toHaveText(gridRow(await firstIndex()));

    await goTo('2000000');
    await expect(panel(page, 'Results').getByRole('alert')).toHaveText(
      'The last index is 1,999,999.',
    );
  });

  test('keeps its place while another tab is in front', async () => {
    await goTo('777777');
    for (const name of ['Output', 'Results']) await app().page.getByRole('tab', { name }).click();
    await expect(cellsOf(selectedRow('Values of grid'))).toHaveText(gridRow(777_777));
    await expect(selectedRow('Values of grid')).toBeInViewport();
  });

  test('keeps the chosen buffer across a run, and never blanks it', async () => {
    const { page } = app();
    const total = String(9007199254740993n + BigInt(PASSES));
    await chooser().selectOption('total');
    await expect(cellsOf(firstRow('Values of total'))).toHaveText(['0', total]);
    const texts = await panel(page, 'Results').evaluateHandle((element) => {
      const seen = [element.textContent];
      new MutationObserver(() => seen.push(element.textContent)).observe(element, {
        subtree: true,
        childList: true,
        characterData: true,
      });
      performance.clearMarks('run-painted');
      return seen;
    });
    await run(page);
    await page.waitForFunction(() => performance.getEntriesByName('run-painted').length);
    expect((await texts.jsonValue()).filter((text) => !text.includes(total))).toEqual([]);
  });
});

test.describe('Timeline', () => {
  /** Below the ruler, the host's track and the idle row. */
  const QUEUE_ROW_Y = 76;
  const canvas = () => app().page.getByRole('application', { name: /^Timeline/ });
  const inView = () => app().page.getByRole('note', { name: 'Time in view' });
  const launchOfMark = () => table('Commands').getByRole('row', { name: /NDRANGE_KERNEL mark/ });

  /** The ends of the view, in nanoseconds. */
  async function range(): Promise<[number, number]> {
    await expect(inView()).toContainText(' to ');
    const [from, unit, , to] = (await inView().textContent())!.split(' ');
    const scale = 1000 ** ['ns', 'µs', 'ms', 's'].indexOf(unit!);
    return [Number(from) * scale, Number(to) * scale];
  }

  /** Zooms to the launch of `mark`, and gives a point on its bar. */
  async function zoomToMark() {
    await table('Commands').press('Home');
    await launchOfMark().dblclick();
    const box = (await canvas().boundingBox())!;
    return { x: box.x + box.width * 0.55, y: box.y + QUEUE_ROW_Y };
  }

  test('lists each command under its type', async () => {
    const commands = table('Commands');
    await expect(cellsOf(firstRow('Commands'))).toContainText(['CL_COMMAND_WRITE_BUFFER', 'bias']);
    await expect(cellsOf(launchOfMark())).toHaveText([
      'CL_COMMAND_NDRANGE_KERNEL',
      'mark',
      '',
      /^[\d.]+ \S?s$/,
      /^[\d.]+ \S?s$/,
    ]);
    expect(Number(await commands.getAttribute('aria-rowcount'))).toBeGreaterThan(EVENTS);
    expect(await commands.getByRole('row').count()).toBeLessThan(50);
    await commands.press('End');
    await expect(selectedRow('Commands')).toContainText('CL_COMMAND_READ_BUFFER');
  });

  test('gives details on hover, and selects in step with the table', async () => {
    const { page } = app();
    const { x, y } = await zoomToMark();
    const duration = await cellsOf(launchOfMark()).nth(4).textContent();
    await page.mouse.move(x, y);
    const card = page.getByRole('tooltip');
    for (const text of ['mark', `Duration${duration}`, 'Global2000000', 'Local64'])
      await expect(card).toContainText(text);
    await expect(card).toContainText(/Queued.*Submitted.*Started.*Ended/);
    await expect(card).toBeInViewport({ ratio: 1 });

    await canvas().press('Escape');
    await expect(selectedRow('Commands')).toHaveCount(0);
    await page.mouse.click(x, y);
    await expect(selectedRow('Commands')).toContainText('mark');
    await page.keyboard.press('.');
    await expect(selectedRow('Commands')).toContainText('count');
  });

  test('zooms and pans by wheel, drag and keys', async () => {
    const { page } = app();
    const { x, y } = await zoomToMark();
    async function change(action: () => Promise<void>) {
      const [text, [from, to]] = [await inView().textContent(), await range()];
      await action();
      await expect(inView()).not.toHaveText(text!);
      const [newFrom, newTo] = await range();
      return { from: Math.sign(newFrom - from), to: Math.sign(newTo - to) };
    }
    await page.mouse.move(x, y);
    // Well inside the run, so that neither end of the view rests against an end of it.
    await change(() => page.mouse.wheel(0, -400));
    expect(await change(() => page.mouse.wheel(0, -200))).toEqual({ from: 1, to: -1 });
    const drag = async () => {
      await page.mouse.down();
      await page.mouse.move(x - 150, y);
      await page.mouse.up();
    };
    expect(await change(drag)).toEqual({ from: 1, to: 1 });
    await expect(selectedRow('Commands')).toContainText('mark');
    expect(await change(() => page.keyboard.press('a'))).toEqual({ from: -1, to: -1 });
    expect(await change(() => page.keyboard.press('s'))).toEqual({ from: -1, to: 1 });
    await page.getByRole('button', { name: 'Fit' }).click();
    await expect(inView()).toContainText('in all');
  });

  test("paints a bar in its kind's colour, in both themes", async () => {
    const { page } = app();
    await zoomToMark();
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      const swatch = await launchOfMark()
        .locator('.swatch')
        .evaluate((element) => getComputedStyle(element).backgroundColor);
      const pixel = () =>
        canvas().evaluate((element: HTMLCanvasElement, y) => {
          const { data } = element
            .getContext('2d')!
            .getImageData(element.width * 0.55, (y - 7) * devicePixelRatio, 1, 1);
          return `rgb(${data.slice(0, 3).join(', ')})`;
        }, QUEUE_ROW_Y);
      await expect.poll(pixel).toBe(swatch);
    }
  });
});

const LENGTH = (3 * 2 ** 30) / 4;

// As `const` and never uploaded, the buffer takes memory only for the pages that are touched.
const LARGE = {
  'ends.cl': `__kernel void ends(__global const volatile uint *large, __global uint *out, ulong n) {
    ((__global uint *)large)[n - 1] = 7;
    *out = large[n - 1];
  }`,
  'ends.clwb.json': JSON.stringify({
    version: 1,
    sources: ['ends.cl'],
    buffers: {
      large: { type: 'uint', shape: [LENGTH], upload: false },
      out: { type: 'uint', shape: [1] },
    },
    steps: [{ kernel: 'ends', global: [1], args: ['large', 'out', LENGTH] }],
    expect: { out: { fill: 7 } },
  }),
};

test("a buffer of 3 GiB survives Electron's allocator", async () => {
  for (const [name, text] of Object.entries(LARGE)) app().write(name, text);
  const request = { file: app().path('ends.clwb.json'), device: 'platform:portable' };
  const report = await app().page.evaluate(
    (request) => clwb.invoke(-1, 'job.run', request),
    request,
  );
  expect(report).toMatchObject({
    value: { problems: [], buffers: [{ name: 'large', length: LENGTH }, { name: 'out' }] },
  });
});
