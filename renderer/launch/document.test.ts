import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { KNOBS, KNOBS_JOB } from '../../testing/jobs';
import { floating, matching, useWorkbench } from '../../testing/workbench';
import { editDocument } from '../documents/store';
import { activeJob } from '../job/active';
import { kernelIn } from '../job/outline';
import { freshBuild } from '../tasks/build';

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

const app = useWorkbench('pocl');

const launch = () => app.view('launch');
const set = (label: string, text: string) => launch().set(label, text);
const rows = () => launch().all('group', /^Argument /);
const step = (number: number) => launch().part('group', `Step ${number}`);
const titles = () =>
  [...launch().element.querySelectorAll('.step-title')].map((title) => title.textContent);

async function openJob(more = {}) {
  await app.open({ 'k.cl': KNOBS, 'k.clwb.json': KNOBS_JOB, ...more }, 'k.clwb.json');
  await freshBuild();
}

async function description(label: string) {
  const ids = (await launch().field(label)).getAttribute('aria-describedby').split(' ');
  return ids.map((id) => document.getElementById(id)?.textContent).join(' ');
}

async function expectRunToGive(value: string | RegExp) {
  await app.run();
  expect(app.status()).toContain('Kernel');
  if (typeof value === 'string') await app.view('results').part('cell', value);
  else await app.view('results').shows(value);
}

test('a bare kernel gets a row an argument, and defaults that run', async () => {
  await app.open({ 'bare.cl': scale() }, 'bare.cl');
  await expect
    .poll(rows)
    .toEqual(matching(/src.*const int\*/, /dst.*int\*/, /gain.*int/, /n.*int/));
  expect(await launch().value('Contents of src')).toBe('random');
  expect(await launch().value('Seed of src')).toBe('1');
  for (const name of ['Global size x', 'Shape of src', 'Shape of dst', 'Value of n']) {
    expect(await launch().value(name)).toBe('N');
  }
  await app.run();
  expect(app.status()).toContain('Kernel');
});

test('edits reach the run, and survive a failed build and a new argument', async () => {
  await set('Param N', '32');
  await set('Value of gain', '7');
  await set('Contents of src', 'Formula');
  await set('Formula of src', '1000 + i');
  await expectRunToGive('7039');

  app.type(scale(', oops bias'));
  await app.view('status').shows('Build failed');
  app.type(scale(', float bias'));
  await expect.poll(() => launch().value('Value of bias')).not.toBe('');
  expect(await launch().value('Param N')).toBe('32');
  expect(await launch().value('Formula of src')).toBe('1000 + i');
  expect(await launch().value('Value of gain')).toBe('7');
});

test('a wrong size is explained at its field', async () => {
  for (const [text, cause] of [
    ['0', /at least 1/],
    ['N / 5', /not a whole number/],
    ['NN', /"NN" is not defined/],
  ] as const) {
    await set('Global size x', text);
    expect(await description('Global size x')).toMatch(cause);
  }
  await set('Global size x', 'N');
  await set('Local size x', '5');
  await app.run();
  expect(launch().all('status')).toEqual(matching(/local size/i));
  await set('Local size x', '');
  expect(launch().all('status')).toEqual([]);
});

test('a pasted reduction gets a work-group and a __local size that follows it', async () => {
  app.type(TWO_KERNELS);
  await expect.poll(rows).toEqual(matching(/in/, /sums/, /scratch.*__local int\*/));
  expect(await launch().value('Local size x')).toBe('WG');
  expect(await launch().value('Elements of scratch')).toBe('WG');
  await set('Param WG', '16');
  expect(await description('Elements of scratch')).toMatch(/16 · 64 B/);
  await set('Contents of in', 'Fill');
  await set('Fill of in', '101');
  await expectRunToGive('1616');
});

test('another kernel of the source runs in two dimensions, then in three', async () => {
  await set('Kernel', 'grid');
  const twoD = await launch().part('radio', '2D');
  expect(twoD.element.matches(':checked, [aria-checked=true]')).toBe(true);
  await set('Value of base.y', '500');
  await expectRunToGive(/1500 to 1755/);
  await launch().press('3D', 'radio');
  await set('Global size z', '4');
  await expectRunToGive(/4500 to 4755/);
});

test('every kind of step runs as the menu adds it, with queues and dependencies', async () => {
  await openJob();
  await launch().choose('Actions for the job', 'Add a buffer');
  await set('Name of buffer buffer', 'w');
  await launch().choose('Add a step', 'Copy');
  const copy = await step(2);
  await copy.choose('Add an option', 'Queue');
  await copy.set('Queue', 'New queue');
  await copy.choose('Add an option', 'After');
  await copy.set('After', '1 Launch twice');
  expect(titles()).toEqual(matching(/#twice/, /v → w.*after twice.*queue/));

  const kinds = ['Finish', 'Swap', 'Single-item task', 'Read', 'Write', 'Fill', 'Map', 'Unmap'];
  kinds.push('Migrate', 'Marker', 'Barrier', 'User event', 'Complete', 'Wait', 'Repeat');
  for (const kind of kinds) await launch().choose('Add a step', kind);
  expect(titles()).toHaveLength(2 + kinds.length);
  await (await step(7)).set('Buffer', 'w');
  await (await step(8)).set('Value', '77');

  // The copy made it 2000, and the task doubled the first element once more.
  await launch().choose('Actions for buffer v', 'Expect a result');
  await set('Formula of expected v', 'i ? 2000 : 4000');
  await launch().choose('Add an expectation', 'Expect a result in w');
  await set('Formula of expected w', '77');
  await expectRunToGive('4000');
  expect(launch().all('status')).toEqual([]);
  await set('Formula of expected v', '2000');
  await app.run();
  expect((await launch().part('group', 'Expectation of v')).all('status')).toEqual(
    matching('4000'),
  );
});

test('an image and its sampler are set in the panel', async () => {
  await openJob();
  await set('Kernel', 'peek');
  await set('Type of picture', 'float4');
  await set('Contents of picture', 'Fill');
  await set('Fill of picture', '0.5');
  await set('Addressing of how', 'clamp_to_edge');
  await expectRunToGive('7500');
  await set('Addressing of how', 'clamp');
  await expectRunToGive('7000');
});

test('a reference kernel gives the expectation, within a tolerance', async () => {
  await openJob();
  await launch().choose('Actions for buffer v', 'Expect a result');
  await set('Contents of expected v', 'Kernel');
  expect(await launch().value('Kernel of expected v')).toBe('add');
  await launch().press(/With its own sizes and arguments/, 'checkbox');
  await set('Value of knobs.flag', '0');
  await set('Value of knobs.bias', '998');
  await set('atol of v', '2');
  await expectRunToGive('2000');
  expect(launch().all('status')).toEqual([]);
  await set('atol of v', '1');
  await app.run();
  expect((await launch().part('group', 'Expectation of v')).all('status')).toEqual(
    matching('1998'),
  );
});

test('a picture or a table that can be read in several ways is previewed, and followed on disk', async () => {
  const source = `kernel void k(global const float *größe, global float *out, int width, int height) {
    int at = get_global_id(1) * width + get_global_id(0);
    out[at] = 255 * größe[at] + 1000;
  }
  kernel void list(global const float *v, global float *w) { w[get_global_id(0)] = 100 * v[get_global_id(0)]; }`;
  const data = Uint8Array.from({ length: 18 }, (_, i) => (i % 3 ? 0 : 255));
  const red = encode({ width: 3, height: 2, channels: 3, data });
  await app.open(
    {
      'k.cl': source,
      'red.png': red,
      't.dat': 't v\n0 7\n1 8\n2 9\n',
      'gaps.csv': 't,v\n0,1\n?,2\n2,3\n',
    },
    'k.cl',
  );
  app.view('overlay');
  const preview = () => floating.part('dialog');
  async function choose(buffer: string, file: string) {
    app.chooseInDialogs({ open: [file] });
    await set(`Contents of ${buffer}`, 'File');
    return preview();
  }
  async function load(buffer: string, file: string, fix: RegExp) {
    const dialog = await choose(buffer, file);
    await dialog.press(fix);
    await dialog.shows(`it fits ${buffer}`);
    await dialog.press('Load');
  }
  await load('größe', 'red.png', /as grey/);
  expect([await launch().value('Param W'), await launch().value('Param H')]).toEqual(['3', '2']);
  await expectRunToGive(/1076/);
  await load('größe', 'red.png', /RGB channels/);
  await expectRunToGive(/1000 to 1255/);

  await set('Kernel', 'list');
  await load('v', 't.dat', /^Read column v/);
  await expectRunToGive(/700 to 900/);

  const before = activeJob().text;
  let dialog = await choose('v', 'gaps.csv');
  await dialog.shows('Line 3 of gaps.csv');
  await dialog.press('Cancel');
  expect(activeJob().text).toBe(before);

  dialog = await choose('v', 'gaps.csv');
  await dialog.press('Read t', 'checkbox');
  await dialog.shows(/2 columns · 3 rows.*it fits v/);
  app.write({ 'gaps.csv': 't,v\n0,1\n?,2\n2,3\n3,4\n' });
  await dialog.shows(/4 rows.*it fits v/);
  await dialog.press('Load');
  await expectRunToGive(/100 to 400/);

  expect(app.view('results').all('note')).toEqual([]);
  app.write({ 'gaps.csv': 't,v\n0,5\n1,6\n' });
  await app.view('results').shows('gaps.csv has changed since this run.');
  await app.run();
  await app.view('problems').press(/^Make v 2 long \(N = 2\)/);
  await expectRunToGive(/500 to 600/);
  expect(app.view('results').all('note')).toEqual([]);
});

test('each field of a struct is given a column in the preview', async () => {
  const source = `typedef struct { int id; float mass; } Body;
  kernel void k(global const Body *b, global float *out) { out[get_global_id(0)] = b[get_global_id(0)].id + b[get_global_id(0)].mass; }`;
  await app.open({ 'k.cl': source, 'b.csv': 'kg;nr;x\n0,5;7;1\n0,25;8;1\n' }, 'k.cl');
  app.view('overlay');
  app.chooseInDialogs({ open: ['b.csv'] });
  await set('Contents of b', 'File');
  const dialog = await floating.part('dialog');
  await dialog.shows('but each Body');
  await dialog.set('Column for id', 'nr');
  await dialog.set('Column for mass', 'kg');
  await dialog.shows(/kg→ mass.*nr→ id.*it fits b/);
  await dialog.press('Load');
  await expectRunToGive(/7.5 to 8.25/);
});

test('a second source and a language version reach the build', async () => {
  await openJob({ 'more.cl': 'kernel void extra(global int *v) { v[0] = __OPENCL_C_VERSION__; }' });
  app.chooseInDialogs({ open: ['more.cl'] });
  await launch().press('Add a source');
  await set('Language version', 'CL1.1');
  await launch().part('option', 'extra');
  await set('Kernel', 'extra');
  await expectRunToGive('110');
  await set('Device filter of the job', 'cpu and');
  expect((await launch().field('Device filter of the job')).getAttribute('aria-invalid')).toBe(
    'true',
  );
});

test('further programs, views and shapes from files are shown, renamed and kept', async () => {
  const job = {
    version: 1,
    programs: { more: { sources: ['more.cl'], defines: { GAIN: '${size(v)}' } } },
    buffers: {
      v: { type: 'int', init: { file: 'v.csv' } },
      head: { type: 'int', shape: [1], in: 'v' },
    },
    steps: [{ kernel: 'more.grow', global: ['v[0]'], args: { x: 'head' } }],
  };
  const source = (more = '') => `kernel void grow(global int *x${more}) { *x += 4000 * GAIN; }`;
  await app.open({ 'more.cl': source(), 'v.csv': '1\n2\n3\n', 'j.clwb.json': job }, 'j.clwb.json');
  await expect.poll(() => description('Shape of v')).toMatch(/^3/);
  await set('Name of buffer v', 'all');
  expect(await launch().value('Lies in of head')).toBe('all');
  expect(await launch().value('Global size x')).toBe('all[0]');
  expect(await launch().value('Define GAIN of more')).toBe('${size(all)}');
  expect(launch().element.querySelectorAll('[aria-invalid=true]')).toHaveLength(0);

  expect(kernelIn(activeJob(), app.path('more.cl'), 'grow')).toBe('more.grow');

  editDocument(app.path('more.cl'), source(', int n'));
  await expect.poll(rows).toHaveLength(2);
  await expectRunToGive(/12,?001/);
});

test('a job of only a binary opens, and says what is wrong with that', async () => {
  const job = { version: 1, binary: 'k.bin', steps: [] };
  await app.open({ 'k.bin': 'no program', 'b.clwb.json': job }, 'b.clwb.json');
  expect(await launch().value('Binary')).toBe('k.bin');
  await expect.poll(() => description('Binary')).toMatch(/does not take this binary/);
});
