import { lineOf } from '../testing/debug-cases';
import { expect, shareApp, test } from './app';
import { editorLines, fileTab, panel, run } from './workbench';

/** It reads the tile as it was written, where it should swap x and y. */
const TRANSPOSE = `#define TILE 8

kernel void transpose(global const int *src, global int *dst, int n) {
  local int tile[TILE][TILE];
  int x = get_local_id(0), y = get_local_id(1);
  int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
  tile[y][x] = src[(top + y) * n + left + x]; // load
  barrier(CLK_LOCAL_MEM_FENCE);
  int to = (left + y) * n + top + x;
  dst[to] = tile[y][x]; // store
}`;

/** Its loop ends one pass early. */
const REDUCE = `#include "add.h"

kernel void reduce(global const int *src, global int *sums) {
  local int part[16];
  int lid = get_local_id(0);
  part[lid] = src[get_global_id(0)];
  for (int gap = 8; gap > 1; gap /= 2) { // loop
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < gap)
      part[lid] = add(part[lid], part[lid + gap]); // add
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lid == 0)
    sums[get_group_id(0)] = part[0]; // store
}`;

const jobOf = (name, job) => JSON.stringify({ version: 1, sources: [`${name}.cl`], ...job });

const app = shareApp({
  files: {
    'transpose.cl': TRANSPOSE,
    'transpose.clwb.json': jobOf('transpose', {
      buffers: {
        src: { type: 'int', shape: [16, 16], init: { expr: 'i' } },
        dst: { type: 'int', shape: [16, 16] },
      },
      steps: [{ kernel: 'transpose', global: [16, 16], local: [8, 8], args: ['src', 'dst', 16] }],
      expect: { dst: { expr: 'i % 16 * 16 + floor(i / 16)' } },
    }),
    'add.h': 'int add(int a, int b) {\n  return a + b;\n}\n',
    'reduce.cl': REDUCE,
    'reduce.clwb.json': jobOf('reduce', {
      buffers: {
        src: { type: 'int', shape: [32], init: { expr: 'i' } },
        sums: { type: 'int', shape: [2] },
      },
      steps: [{ kernel: 'reduce', global: [32], local: [16], args: ['src', 'sums'] }],
    }),
  },
  open: ['reduce.cl', 'transpose.cl'],
});

const debug = () => app().page.getByRole('tabpanel', { name: 'Debug' });
const button = (name) => app().page.getByRole('button', { name, exact: true });
const row = (name) => debug().getByRole('listitem', { name, exact: true });
const value = (name) => row(name).locator('output').first();
const field = (name) => debug().getByRole('textbox', { name, exact: true });
const said = () => debug().getByRole('status', { name: "Debugger's message" });
const group = () => panel(app().page, 'Work-group');
const press = (key) => app().page.keyboard.press(key);

const expectStop = (place) => expect(debug().locator('[aria-current=true]')).toContainText(place);

async function enter(name, text) {
  await field(name).fill(text);
  await field(name).press('Enter');
}

async function act(name, label) {
  await row(name).hover();
  await button(label).click();
}

async function clickGutter(line, options = {}) {
  const { page } = app();
  const number = page.locator('.line-numbers').getByText(`${line}`, { exact: true });
  let box;
  // Monaco replaces a number's element whenever it draws the margin.
  await expect.poll(async () => (box = await number.boundingBox())).not.toBeNull();
  await page.mouse.click(box.x - 9, box.y + 10, options);
}

test.describe.configure({ mode: 'serial', timeout: 300_000 });

test('a mismatch leads to the wrong index in a tiled transpose', async () => {
  const { page } = app();
  await fileTab(page, 'transpose.cl').click();
  await run(page);
  await panel(page, 'Problems')
    .getByRole('button', { name: 'Debug the work-item that wrote this' })
    .click();
  await expectStop(`transpose.cl:${lineOf(TRANSPOSE, 'store')}`);
  await expect(said()).toContainText('Work-item (1, 0) is the last to write dst[1]');
  await expect(editorLines(page)).toContainText('to = 1');

  // 16 was expected, and it is in the tile, but at the mirrored place.
  await enter('Add a watch', 'tile[y][x]');
  await enter('Add a watch', 'tile[x][y]');
  await expect(value('tile[y][x]')).toHaveText('1');
  await expect(value('tile[x][y]')).toHaveText('16');
  await act('tile[y][x]', 'Show tile[y][x] across the work-group');
  await expect(group().getByRole('option', { name: '(0, 1): 16' })).toBeVisible();
  await editorLines(page).getByText('dst', { exact: true }).last().hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText('dst[to] = 0');

  await act('tile[x][y]', 'Go to where tile[x][y] was set');
  await expectStop(`transpose.cl:${lineOf(TRANSPOSE, 'load')}`);
  await expect(field('Work-item')).toHaveValue('(0, 1)');
  await expect(value('tile')).toHaveText('not set');

  await act('top', 'Watch top over the whole launch');
  await expect(panel(page, 'Results')).toContainText("top at each work-item's last arrival");
  await press('Shift+F5');
  await expect(page.getByRole('tabpanel', { name: 'Launch' })).toBeVisible();
});

test('stepping forwards and back finds the lost term of a reduction', async () => {
  const { page } = app();
  const [add, loop, store] = ['add', 'loop', 'store'].map((name) => lineOf(REDUCE, name));
  await fileTab(page, 'reduce.cl').click();
  // The link above the kernel moves the lines down when it comes.
  await expect(page.locator('.codelens-decoration')).toContainText([/Run\sreduce/]);
  await clickGutter(store);
  await press('F5');
  await expectStop(`reduce.cl:${store}`);

  // 0 to 15 make 120. The rest is left in the next element.
  await row('part').getByRole('button', { name: 'part', exact: true }).click();
  await expect(value('part[0]')).toHaveText('56');
  await expect(value('part[1]')).toHaveText('64');
  await act('part[0]', 'Go to where part[0] was set');
  await expectStop(`reduce.cl:${add}`);
  await expect(value('gap')).toHaveText('2');
  await expect(group().getByRole('status')).toHaveText('2 of 16 here');

  await press('F11');
  await expectStop('add.h:2');
  await expect(value('b')).toHaveText('32');
  await press('Shift+F11');
  await expectStop(`reduce.cl:${loop}`);
  await press('ControlOrMeta+F10');
  await expectStop(`reduce.cl:${add}`);

  await clickGutter(add, { button: 'right' });
  await page.getByRole('dialog').getByRole('textbox').fill('gap == 8');
  await press('Enter');
  await expect(debug()).toContainText('3 arrivals');
  await press('ControlOrMeta+F5');
  await expect(value('gap')).toHaveText('8');
  await group().getByRole('option').nth(5).click();
  await expect(value('lid')).toHaveText('5');
  await enter('Work-item', '21');
  await expect(said()).toContainText('This is a new recording');
  await expect(value('part[5]')).toHaveText('21');
  await expectStop(`reduce.cl:${add}`);

  // The breakpoints move with their lines.
  await editorLines(page).getByText('include').click();
  await press('End');
  await press('Enter');
  await expect(debug()).toContainText('This record is stale');
  await expect(debug()).toContainText(`reduce.cl:${store + 1}`);
});
