import { expect, test } from 'vitest';
import { timingsOf } from '../../../shared/bench/text';
import { benchWorkloads, runWorkloads } from '../../../shared/peaks/workloads';
import { eventsOf } from '../../../shared/trace/columns';
import { ALL_DRIVERS, DRIVERS } from '../../../testing/drivers';
import { useEngine, writeJob } from '../../../testing/engine';
import { makeFolder } from '../../../testing/folders';
import { NARROW_BAND } from '../../guards/model';
import { benchJob, exportJob, recorded, runJob, HistoryFolder } from '../..';

const { engine } = useEngine(...ALL_DRIVERS);

const SOURCE = `
__kernel void add(__global const int *src, __global int *dst) {
  dst[get_global_id(0)] += src[get_global_id(0)] + 1;
}
__kernel void poke(__global int *dst, int at) { dst[at] = 1; }
__kernel void talk(__global int *dst) { printf("hello\\n"); }
__kernel void wild(__global int *dst) { dst[1L << 40] = 1; }`;

const buffers = {
  a: { type: 'int', shape: ['N'], init: { fill: 1 } },
  b: { type: 'int', shape: ['N'] },
};
const add = { kernel: 'add', global: ['N'], args: ['a', 'b'] };
const talk = { kernel: 'talk', global: [1], args: ['b'] };

const poke = (at) => ({ task: 'poke', args: ['b', at] });

const requestFor = (job) => ({
  file: writeJob(SOURCE, { params: { N: 64 }, buffers, steps: [add], ...job }),
  device: DRIVERS.pocl,
});
const bench = (job, request = {}, context = {}) =>
  benchJob(engine, { ...requestFor(job), maxSeconds: 0.02, ...request }, context);

// Each pass builds on the last, so the result is right only if every sample starts afresh.
const ACCUMULATING = {
  steps: [
    {
      repeat: 3,
      as: 't',
      steps: [{ ...add, bytes: '12 * N', flops: 't * N' }, { swap: ['a', 'b'] }],
    },
  ],
  expect: { a: { fill: 7 }, b: { fill: 4 } },
};

test.each(ALL_DRIVERS)('every sample starts from the same inputs on %s', async (driver) => {
  const { problems, measurement } = await bench(ACCUMULATING, { device: DRIVERS[driver] });
  expect(problems).toEqual([]);
  const clock = driver === 'rusticl' ? 'host' : 'device';
  expect(measurement).toMatchObject({ result: 'right', cache: 'warm', clock });
  const [kernel] = measurement.kernels;
  expect(kernel).toMatchObject({ name: 'add', launches: 3, bytes: 768, flops: 64 });
  expect(kernel.samples).toBeGreaterThanOrEqual(10);
  expect(kernel.bytesPerSecond * kernel.medianNs).toBeCloseTo(768e9, 0);
  expect(measurement.total.medianNs).toBeCloseTo(3 * kernel.medianNs);
});

test("a sample's time is that of the job's kernels, with no restoring or flushing in it", async () => {
  const steps = [{ ...add, id: 'first' }, { read: 'b' }, { ...add, after: ['first'] }];
  const { measurement, trace } = await bench({ steps }, { cache: 'cold', traced: true });
  const events = eventsOf(trace);
  expect(events.map(({ label }) => label)).toEqual(['add', 'b', 'add']);
  expect([events[0].queued, ...trace.waits]).toEqual([0, 2, 0]);
  const ns = events[0].end - events[0].start + events[2].end - events[2].start;
  expect(measurement.total.seriesNs.at(-1)).toBe(ns);
  expect(measurement).toMatchObject({ cache: 'cold', result: 'unchecked' });
  expect(measurement.kernels[0].bytesPerSecond).toBeUndefined();
});

test('steps that share a kernel have a row each, in Bench and on the roofline', async () => {
  const halving = { repeat: 3, as: 't', steps: [{ ...add, global: ['8 / 2 ** t'], bytes: 8 }] };
  const job = { steps: [{ ...add, bytes: 768 }, halving, poke(0)] };
  const report = await bench(job);
  const { kernels, steps, elements } = report.measurement;
  const rows = [
    { name: 'add (steps[0])', bytes: 768 },
    { name: 'add (steps[1].steps[0])', bytes: 8 },
    { name: 'poke' },
  ];
  expect(timingsOf(report.measurement)).toMatchObject([...rows, { name: 'all kernels' }]);
  expect(steps).toMatchObject([
    { launches: 1, items: 64 },
    { launches: 3, sizes: 3 },
    { items: 1 },
  ]);
  expect(kernels).toMatchObject([{ name: 'add', launches: 4, bytes: 198 }, { name: 'poke' }]);
  expect(elements).toEqual({ a: 64, b: 64 });
  expect(benchWorkloads(report)).toMatchObject(rows);
  expect(runWorkloads(await runJob(engine, requestFor(job)))).toMatchObject(rows);
});

test("a task's time is a kernel's in the history", async () => {
  const request = requestFor({ steps: [poke(0)] });
  const { entry, trace } = await recorded(runJob)(engine, request, {});
  const { start, end } = eventsOf(trace).find(({ label }) => label === 'poke');
  expect(new HistoryFolder(engine, request.file).entry(entry).kernelNs).toBe(end - start);
});

test.each(ALL_DRIVERS)('a kernel that writes out of bounds is not timed on %s', async (driver) => {
  const report = await bench({ steps: [poke(64)] }, { device: DRIVERS[driver] });
  expect(report).toMatchObject({
    status: 'failed',
    measurement: undefined,
    problems: [{ kind: 'out-of-bounds', overrun: { buffer: 'b', kernel: 'poke', first: 64 } }],
  });
});

test('a sweep times only the values that stay in bounds', async () => {
  const job = { steps: [add, poke('N - 1 - (N == 8 ? 8 : 0)')] };
  const { sweep, problems } = await bench(job, { sweep: { param: 'N', values: [8, 64] } });
  expect(sweep.points.map(({ measurement }) => !!measurement)).toEqual([false, true]);
  expect(problems).toMatchObject([
    { message: expect.stringMatching(/^With N = 8: Kernel add or poke wrote 1 element before/) },
  ]);
});

test('Bench and Export take a fresh worker after a write to the far edge of a band', async () => {
  const spill = { steps: [poke(64 + NARROW_BAND / 4 - 1)] };
  const run = () => runJob(engine, requestFor(spill));
  const exported = () => exportJob(engine, { ...requestFor({}), to: 'c', out: makeFolder() });
  const pairs = [
    [run, () => bench({})],
    [() => bench(spill), exported],
  ];
  for (const [damage, next] of pairs) {
    const worker = engine.worker((await damage()).device, 'run');
    expect(worker.damaged).toBe(true);
    expect((await next()).status).toBe('ok');
    // Only the start of a process clears it.
    expect(worker.damaged).toBe(false);
  }
});

test('a wrong result fails, and still has its times', async () => {
  const report = await bench({ expect: { b: { fill: 3 } } });
  const { status, problems, measurement } = report;
  expect(benchWorkloads(report)).toEqual([]);
  expect([status, problems[0].kind, measurement.result]).toEqual(['failed', 'mismatch', 'wrong']);
});

test('printf is warned of, unless its kernel is left out', async () => {
  const all = await bench({ steps: [add, talk] });
  expect(all.measurement.kernels.map(({ name }) => name)).toEqual(['add', 'talk']);
  expect([all.status, all.printf]).toEqual(['ok', '']);
  expect(all.problems[0].message).toMatch(/call printf/);
  const one = await bench({ steps: [add, talk] }, { kernel: 'add' });
  expect(one).toMatchObject({
    problems: [],
    measurement: { only: 'add', kernels: [{ name: 'add' }] },
  });
});

test.each([
  [{ steps: [] }, {}, /launches no kernel/],
  [{}, { kernel: 'talk' }, /never launches talk/],
  [{ steps: [{ ...add, bytes: '-N' }] }, {}, /"bytes" is -64/],
  [{}, { sweep: { param: 'M', values: [1] } }, /no param "M"/],
])('refuses %j with %j', async (job, request, why) => {
  const { problems } = await bench(job, request);
  expect(problems).toMatchObject([{ kind: 'input', message: expect.stringMatching(why) }]);
});

test('a sweep goes on past a value that fails', async () => {
  const { status, problems, sweep } = await bench(
    {},
    { sweep: { param: 'N', values: [64, 0, 128] } },
  );
  expect(sweep.points.map(({ measurement }) => measurement?.params.N)).toEqual([
    64,
    undefined,
    128,
  ]);
  expect(status).toBe('failed');
  expect(problems).toMatchObject([{ message: expect.stringMatching(/^With N = 0: /) }]);
});

test('what is wrong at every value of a sweep is said once', async () => {
  const { problems } = await bench({ steps: [talk] }, { sweep: { param: 'N', values: [1, 2] } });
  expect(problems).toMatchObject([{ message: expect.stringMatching(/^The kernels call printf/) }]);
});

test('a stopped sweep keeps the points that are done', async () => {
  const stop = new AbortController();
  const onProgress = ({ sweep }) => sweep.points.length && stop.abort();
  const request = { sweep: { param: 'N', values: [64, 128] } };
  const report = await bench({}, request, { signal: stop.signal, onProgress });
  expect(report).toMatchObject({ stopped: true, problems: [], sweep: { points: [{ value: 64 }] } });
});

test('a crash is reported, and the next measurement works', async () => {
  const { problems } = await bench({ steps: [{ ...talk, kernel: 'wild' }] });
  expect(problems[0].kind).toBe('crash');
  expect((await bench({})).status).toBe('ok');
});
