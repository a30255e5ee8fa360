import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { FILL, fillJob } from '../../testing/jobs';
import { useWorkbench } from '../../testing/workbench';
import { startRun } from '../run/store';
import { acceptAsExpected } from './accept';
import { Board } from './board';
import { board, useResults } from './store';

const app = useWorkbench('pocl');

const results = () => app.view('results');
const expectSelected = (...cells: string[]) =>
  expect.poll(() => results().selectedRow).toEqual(cells);

async function show(buffer: string, view: string) {
  await results().set('Buffer', buffer);
  await expect.poll(() => results().value('Buffer')).toBe(buffer);
  await results().press(view, 'radio');
}

async function rerun(text: string) {
  app.type(text);
  await app.run();
}

beforeAll(async () => {
  await app.open({ 'fill.cl': FILL, 'fill.clwb.json': fillJob(0) }, 'fill.cl');
  await app.show('fill.clwb.json');
  await app.run();
});

test('shows a preloaded offer without fetching its values again', async () => {
  await expect.poll(() => board.state.sources).not.toEqual([]);
  const { sources } = board.state;
  const offer = { scope: 'job', sources, usual: [{ source: 'wave' }] };
  const own = new Board();
  await own.preload(offer);
  expect(own.state.tiles).toEqual([]);
  const asked = app.requests('results.page').length;
  await own.show(offer);
  expect(own.state.tiles[0].pages.element(5).getFloat32(0, true)).toBe(Infinity);
  expect(app.requests('results.page')).toHaveLength(asked);
});

test('counts NaN and Inf in any view, and goes from one to the next', async () => {
  for (const index of ['70000', '90000', '70000']) {
    await results().press('2 NaN');
    await expectSelected(index, 'nan');
  }
  await results().press('1 Inf');
  await expectSelected('5', 'inf');
  await results().press('Hex');
  await expectSelected('5', '0x7f800000');
  await results().press('Hex');
});

test('gives statistics whose places lead to the table', async () => {
  await show('wave', 'Statistics');
  const cells = async (name: RegExp) => (await results().part('row', name)).all('cell');
  await expect.poll(() => cells(/^Maximum/)).toEqual(['9', '[777]']);
  expect(await cells(/^NaN/)).toEqual(['2', '[70000]']);
  await results().press('[777]');
  await expectSelected('777', '9');
});

test('holds a buffer against the previous run of its own job only', async () => {
  const previous = () => board.state.sources.find(({ id }) => id === 'wave:previous')?.ref;
  const { resultId } = useResults.getState().report;
  expect(previous()).toBeUndefined();
  await rerun(fillJob(4));
  await expect.poll(previous).toEqual({ resultId, buffer: 'wave' });

  app.write({ 'other.clwb.json': fillJob(0) });
  await app.command('file.open', { open: ['other.clwb.json'] });
  await app.run();
  await expect.poll(() => board.viewState.shown.key).toContain('other.clwb.json');
  expect(previous()).toBeUndefined();
  await app.show('fill.clwb.json');
});

test('goes from a mismatch to its first element', async () => {
  await rerun(fillJob(-2, { expect: { field: { expr: '10 + floor(i / 400)' } } }));
  await app.view('problems').press('Show the first mismatch');
  await expectSelected('80300', '[200, 300]', '208', '210', '-2');
  await results().part('button', '1 mismatch');
});

test('saves the buffer on show', async () => {
  await show('cube', 'Table');
  app.chooseInDialogs({ save: 'cube.bin' });
  await results().press('Save cube…');
  await results().shows('Saved');
  const bytes = readFileSync(app.path('cube.bin'));
  expect([bytes.length, bytes.readInt32LE(4 * 1234)]).toEqual([480_000, 1234]);
});

test('shows the input, the output and their difference with one cursor, also after a run', async () => {
  const readouts = () => results().all('status', 'Value');
  await show('field', 'Table');
  await results().press(/side by side/);
  await expect.poll(() => results().all('status', 'Links')).toEqual(['Linked by position']);
  await results().set('Go to index', '200, 300');
  await expect.poll(readouts).toEqual(['[200, 300] = 10', '[200, 300] = 208', '[200, 300] Δ -2']);

  await rerun(fillJob(5, { expect: { field: { expr: '10 + floor(i / 400)', atol: 9 } } }));
  await expect.poll(readouts).toEqual(['[200, 300] = 10', '[200, 300] = 215', '[200, 300] Δ +5']);

  await results().press('Add a tile');
  await results().shows('wave follows field by index');
  await results().set('Buffer', 'cube');
  await results().shows('cube is not linked');
  await results().choose('Actions for field (input)', 'Remove');
  await expect.poll(readouts).toHaveLength(3);
  await results().set('Go to index', '7');
  await expect.poll(readouts).toEqual(['[200, 300] = 215', '[200, 300] Δ +5', '[0, 0, 7] = 7']);
});

test('expects the values on show from then on', async () => {
  await results().press(/side by side/);
  await expect.poll(() => board.specs).toEqual([{ source: 'cube' }]);
  await results().press(/^Expect these values/);
  await app.answer('Expect them');
  await results().shows('Saved fill.cube.expected.npy');
  await app.run();
  await results().shows('As expected');
});

test('does not expect what one kernel alone left', async () => {
  await startRun({ kernel: 'fill' });
  await expect(acceptAsExpected()).rejects.toThrow('One kernel alone');
});
