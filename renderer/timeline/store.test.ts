import { expect, test } from 'vitest';
import { useWorkbench } from '../../testing/workbench';
import { useTimeline } from './store';

const KERNELS = `// Two queues, one waiting for the other.
__kernel void twice(__global int *x, int n) { x[get_global_id(0)] *= n; }
__kernel void spin(__global volatile int *x, int n) { for (int i = 0; i < n; i++) x[0]++; }
`;

const job = (steps: object[]) =>
  JSON.stringify(
    {
      version: 1,
      sources: ['pair.cl'],
      device: 'platform:portable',
      params: { N: 2 },
      queues: { compute: {} },
      buffers: { x: { type: 'int', shape: [60] } },
      steps,
    },
    null,
    2,
  );

const twice = { kernel: 'twice', global: [60], local: [3], args: ['x', 'N'], bytes: 480 };
const PAIR = job([
  { fill: 'x', value: 3, id: 'filled' },
  { repeat: 5, steps: [{ ...twice, queue: 'compute', after: ['filled'] }] },
]);
/** Far longer than the test, which stops it. */
const LONG = job([{ repeat: 1e6, steps: [{ kernel: 'spin', global: [1], args: ['x', 2e6] }] }]);

const app = useWorkbench('pocl');

const timeline = () => app.view('timeline');
const source = () => timeline().all('note', 'Source')[0];
const label = async () => (await timeline().part('application')).element.getAttribute('aria-label');

test('exports a trace that opens again, and a CSV', async () => {
  await app.open(
    { 'pair.cl': KERNELS, 'pair.clwb.json': PAIR, 'long.clwb.json': LONG },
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
