import { expect, shareApp, test } from './app';
import { editorLines, fileTab, panel, pasteOver, run, runStatus } from './workbench';

const scale = (more = '') => `
kernel void scale(global const int *src, global int *dst, int gain, int n${more}) {
  int i = get_global_id(0);
  if (i < n) dst[i] = gain * src[i] + n;
}`;

const TWO_KERNELS = `
kernel void total(global const int *in, global int *sums, local int *scratch) {
  int l = get_local_id(0);
  scratch[l] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (l) return;
  int sum = 0;
  for (int k = 0; k < get_local_size(0); k++) sum += scratch[k];
  sums[get_group_id(0)] = sum;
}
kernel void grid(global int *cells, int width, int2 base) {
  int x = get_global_id(0), y = get_global_id(1);
  cells[y * width + x] = base.y + 1000 * get_global_size(2) + x;
}`;

const JOB = `// Kept by hand.
{
  "version": 1,
  "sources": ["scale.cl"],
  "buffers": { "src": { "type": "int", "shape": [8], "init": { "fill": 100 } }, "dst": { "type": "int", "shape": [8] } },
  "steps": [
    { "kernel": "scale", "global": [8], "args": ["src", "dst", 3 /* gain */, 8] }
  ]
}
`;

const app = shareApp({
  files: { 'bare.cl': scale(), 'scale.cl': scale(), 'scale.clwb.json': JOB },
  open: ['bare.cl'],
});
test.describe.configure({ mode: 'serial' });

const launch = () => app().page.locator('.launch');
const field = (name: string) => launch().getByLabel(name, { exact: true });
const rows = () => launch().getByRole('group', { name: /^Argument / });

async function set(name: string, text: string) {
  await field(name).fill(text);
  await field(name).press('Enter');
}

async function expectRunToGive(value: string | RegExp) {
  const { page } = app();
  await run(page);
  await expect(panel(page, 'Results').getByText(value, { exact: true }).first()).toBeVisible();
}

test('a bare kernel gets a row an argument, and defaults that run', async () => {
  await expect(rows()).toContainText([/src.*const int\*/, /dst.*int\*/, /gain.*int/, /n.*int/]);
  await expect(field('Contents of src')).toHaveValue('random');
  await expect(field('Seed of src')).toHaveValue('1');
  for (const name of ['Global size x', 'Shape of src', 'Shape of dst', 'Value of n']) {
    await expect(field(name)).toHaveValue('N');
  }
  await run(app().page);
  await expect(runStatus(app().page)).toContainText('Kernel');
});

test('edits reach the run, and survive a failed build and a new argument', async () => {
  const { page } = app();
  await set('Param N', '32');
  await set('Value of gain', '7');
  await field('Contents of src').selectOption('Formula');
  await set('Formula of src', '1000 + i');
  await expectRunToGive('7039');

  await pasteOver(page, scale(', oops bias'));
  await expect(page.locator('.squiggly-error').first()).toBeVisible();
  await pasteOver(page, scale(', float bias'));
  await expect(field('Value of bias')).not.toHaveValue('');
  await expect(field('Param N')).toHaveValue('32');
  await expect(field('Formula of src')).toHaveValue('1000 + i');

  // Ctrl+Enter takes what is still being typed.
  await expect(field('Value of gain')).toHaveValue('7');
  await field('Value of gain').fill('9');
  await field('Value of gain').press('ControlOrMeta+Enter');
  await expect(panel(page, 'Results').getByText('9041', { exact: true })).toBeVisible();
});

test('a wrong size is explained at its field', async () => {
  for (const [text, cause] of [
    ['0', /at least 1/],
    ['N / 5', /not a whole number/],
    ['NN', /"NN" is not defined/],
  ] as const) {
    await set('Global size x', text);
    await expect(field('Global size x')).toHaveAccessibleDescription(cause);
  }
  await set('Global size x', 'N');
  await set('Local size x', '5');
  await run(app().page);
  await expect(launch().getByRole('status')).toContainText(/local size/i);
  await set('Local size x', '');
  await expect(launch().getByRole('status')).toHaveCount(0);
});

test('a pasted reduction gets a work-group and a __local size that follows it', async () => {
  await pasteOver(app().page, TWO_KERNELS);
  await expect(rows()).toContainText([/in/, /sums/, /scratch.*__local int\*/]);
  await expect(field('Local size x')).toHaveValue('WG');
  await expect(field('Elements of scratch')).toHaveValue('WG');
  await set('Param WG', '16');
  await expect(field('Elements of scratch')).toHaveAccessibleDescription(/16 · 64 B/);
  await field('Contents of in').selectOption('Fill');
  await set('Fill of in', '101');
  await expectRunToGive('1616');
});

test('another kernel of the source runs in two dimensions, then in three', async () => {
  await field('Kernel').selectOption('grid');
  await expect(launch().getByRole('radio', { name: '2D' })).toBeChecked();
  await set('Value of base.y', '500');
  await expectRunToGive(/1500 to 1755/);
  await launch().getByRole('radio', { name: '3D' }).click();
  await set('Global size z', '4');
  await expectRunToGive(/4500 to 4755/);
});

test('the panel and the job file are one document', async () => {
  const { page } = app();
  await app().stubDialogs({ open: ['scale.clwb.json'] });
  await app().menu('file.open');
  await fileTab(page, 'scale.clwb.json').click();
  await expect(field('Value of gain')).toHaveValue('3');

  await set('Value of gain', '55');
  await expect(editorLines(page)).toContainText('55 /* gain */');
  await expectRunToGive('5508');
  await app().menu('file.save');
  await expect.poll(() => app().read('scale.clwb.json')).toBe(JOB.replace('3 /*', '55 /*'));

  await editorLines(page).click({ position: { x: 1, y: 12 } });
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(field('Value of gain')).toHaveValue('3');

  await pasteOver(page, JOB.replace('"global": [8]', '"global" [8]'));
  await expect(page.getByRole('button', { name: 'Go to line 7' })).toBeVisible();
  await pasteOver(page, JOB.replace('"fill": 100', '"fill": 200'));
  await expect(field('Fill of src')).toHaveValue('200');
  await expectRunToGive('608');
});
