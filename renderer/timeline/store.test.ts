import { expect, test } from 'vitest';
import { nameAt } from '../../shared/trace/columns';
import { gapById } from '../../shared/trace/gaps';
import { PAIR, PAIR_SOURCE, pairJob } from '../../testing/jobs';
import { useWorkbench } from '../../testing/workbench';
import { useTimeline } from './store';

/** Far longer than the test, which stops it. */
const LONG = pairJob([{ repeat: 1e6, steps: [{ kernel: 'spin', global: [1], args: ['x', 2e6] }] }]);

const app = useWorkbench('pocl');

const timeline = () => app.view('timeline');
const source = () => timeline().all('note', 'Source')[0];
const label = async () => (await timeline().part('application')).element.getAttribute('aria-label');

test('exports a trace that opens again, and a CSV', async () => {
  await app.open(
    { 'pair.cl': PAIR_SOURCE, 'pair.clwb.json': PAIR, 'long.clwb.json': LONG },
    'pair.clwb.json',
    'long.clwb.json',
  );
  await app.run();
  const ofRun = await label();
  await app.command('trace.exportChrome', { save: 'out.json' });
  await app.command('trace.exportCsv', { save: 'out.csv' });
  expect(app.read('out.json')).toContain('twice');
  expect(app.read('out.csv')).toMatch(/^\d,device,compute,CL_COMMAND_NDRANGE_KERNEL,twice,/m);
  await app.command('file.open', { open: ['out.json'] });
  await expect.poll(source).toContain('out.json');
  expect(await label()).toBe(ofRun);
});

test('keeps the trace that it has when the next cannot be read, and goes back to the run', async () => {
  app.write({ 'newer.json': '[{"ph":"M","name":"clwb_trace","args":{"version":99}}]' });
  await app.command('trace.open', { open: ['newer.json'] });
  expect(app.notices()).toEqual([expect.stringMatching(/newer.json.*version 99/)]);
  expect(source()).toContain('out.json');
  await timeline().choose('Open and export traces', /Last Run/);
  await expect.poll(source).toContain('pair');
});

test('lists the gaps, and zooms to the one that is chosen', async () => {
  await timeline().press('Gaps');
  await timeline().press(/twice #3/, 'row');
  const { view, gap, shown } = useTimeline.getState();
  const { from, to, before } = gapById(shown.layout.devices, gap.id);
  expect(nameAt(shown.trace, before)).toBe('twice #3');
  expect(view.to - view.from).toBeCloseTo(1.5 * (to - from));
  await timeline().press('Each command');
});

test('shows two runs together, aligned at a command, with their totals and no verdict', async () => {
  await app.run();
  await timeline().press(/twice.*4/, 'row');
  const selected = useTimeline.getState().selection.id;
  await timeline().choose('Open and export traces', /Run Before/);
  await expect.poll(() => timeline().text).toContain("can't tell which is faster");
  expect(timeline().all('row', /twice/)).toEqual([expect.stringMatching(/twice.*5\s*5/)]);

  await timeline().press('Align at the selected command');
  const { shown, second } = useTimeline.getState();
  expect(second.shown.trace).not.toBe(shown.trace);
  expect(second.shown.trace.start[selected] + second.offset).toBe(shown.trace.start[selected]);
  await timeline().press('Swap the traces');
  expect(useTimeline.getState().shown).toBe(second.shown);
  expect(useTimeline.getState().second.offset).toBe(-second.offset);

  await app.command('trace.withFile', { open: ['out.json'] });
  await expect.poll(() => timeline().all('note', 'Second trace')[0]).toContain('out.json');
  await timeline().press('Close the second trace');
  await timeline().press('Each command');
});

test('says whose run it shows, and streams a long one in', async () => {
  await app.show('long.clwb.json');
  expect(timeline().text).toContain('This is the run of pair. Press Run for long.');
  await app.view('toolbar').press('Run');
  await expect.poll(source).toContain('long');
  await expect.poll(label).not.toBe(await label());
  await timeline().press(/spin/, 'row');
  expect(useTimeline.getState().shown.live).toBe(true);
  await app.command('run.stop');
  await expect.poll(() => useTimeline.getState().shown.live).toBe(false);
  expect(timeline().selectedRow).toContain('spin');
});
