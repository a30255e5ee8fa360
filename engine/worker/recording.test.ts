import { describe, expect, it } from 'vitest';
import { eventsOf, joinTraces } from '../../shared/trace/columns';
import { ALL_DRIVERS, DRIVERS } from '../../testing/drivers';
import { useEngine, writeJob } from '../../testing/engine';
import { runJob } from '..';

const { engine, run } = useEngine(...ALL_DRIVERS);
const SOURCE = `__kernel void add(__global int *x) { x[0] += 1; }
  __kernel void spin(__global volatile int *x) { while (x[0] >= 0); }`;
const buffers = {
  x: { type: 'int', shape: [1] },
  y: { type: 'int', shape: [1] },
};
const add = (buffer, keys = {}) => ({ kernel: 'add', global: [1], args: [buffer], ...keys });

async function traceOf(driver, job) {
  const { trace, problems } = await run(SOURCE, { buffers, ...job }, { device: DRIVERS[driver] });
  expect(problems).toEqual([]);
  return trace;
}

describe.each(ALL_DRIVERS)('on %s', (driver) => {
  it('nothing overlaps what it waited for, on the host or on another queue', async () => {
    const pass = [
      add('x', { id: 'first' }),
      add('y', { id: 'second', queue: 'side', after: ['first'] }),
      { wait: ['second'] },
    ];
    const trace = await traceOf(driver, {
      queues: { side: {} },
      steps: [{ repeat: 200, steps: pass }],
    });
    const events = eventsOf(trace);
    const launches = events.filter(({ label }) => label === 'add');
    const waits = eventsOf(trace.host).filter(({ label }) => label === 'clWaitForEvents');
    expect([launches.length, waits.length]).toEqual([400, 200]);

    waits.forEach((wait, i) => {
      const [first, second, next] = launches.slice(2 * i);
      expect(events[second.after[0]]).toBe(first);
      expect(second.start).toBeGreaterThanOrEqual(first.end);
      expect(wait.start).toBeGreaterThanOrEqual(second.queued);
      expect(wait.end).toBeGreaterThanOrEqual(second.end);
      expect(wait.end).toBeLessThanOrEqual(next?.queued ?? Infinity);
    });
  });

  it("a blocking map is a wait on the host's track", async () => {
    const trace = await traceOf(driver, { steps: [add('x'), { map: 'x' }, { unmap: 'x' }] });
    const launch = eventsOf(trace).find(({ label }) => label === 'add');
    const wait = eventsOf(trace.host).find(({ label }) => label === 'clEnqueueMapBuffer');
    expect(wait.end).toBeGreaterThanOrEqual(launch.end);
  });

  it('marks whose clock it is, and gives every launch a time of its own', async () => {
    const trace = await traceOf(driver, { steps: [{ repeat: 20, steps: [add('x')] }] });
    const clock = driver === 'rusticl' ? 'host' : 'device';
    expect([trace.clock, trace.host.clock]).toEqual([clock, clock]);
    const launches = eventsOf(trace).filter(({ label }) => label === 'add');
    expect(new Set(launches.map(({ start }) => start)).size).toBe(20);
    // rusticl's own times would make each last 1 ns.
    expect(launches.reduce((sum, { start, end }) => sum + end - start, 0)).toBeGreaterThan(20);
  });
});

it.each(['pocl', 'oclgrind'])(
  'a user event on a batch boundary loses nothing on %s',
  async (driver) => {
    const pass = [add('x'), { userEvent: 'gate' }, { complete: 'gate' }];
    const trace = await traceOf(driver, { steps: [{ repeat: 1100, steps: pass }] });
    expect(eventsOf(trace).filter(({ label }) => label === 'add')).toHaveLength(1100);
  },
);

it('a step can wait for a command that was sent as soon as it was recorded', async () => {
  // Slow enough on any CPU for a send to be due at its end.
  const source = `__kernel void slow(__global float *x) {
    for (int i = 0; i < 30000; i++) x[get_global_id(0)] = sin(x[get_global_id(0)]);
  }`;
  const slow = { kernel: 'slow', global: [1024], args: ['x'], id: 'slow' };
  const job = {
    buffers: { x: { type: 'float', shape: [1024], init: { fill: 1 } } },
    steps: [slow, { marker: true, after: ['slow'] }],
  };
  const { problems, trace } = await run(source, job, { device: DRIVERS.rusticl });
  expect(problems).toEqual([]);
  expect(trace.waits).toHaveLength(2);
});

it.each([3, 3000])('the %i launches before an endless one arrive while it runs', async (count) => {
  const spin = { kernel: 'spin', global: [1], args: ['x'] };
  const steps = [{ repeat: count, steps: [add('x')] }, spin, add('x')];
  const stop = new AbortController();
  const pieces = [];
  const launches = (trace) => eventsOf(trace).filter(({ label }) => label === 'add').length;
  const report = await runJob(
    engine,
    { file: writeJob(SOURCE, { buffers, steps }), device: DRIVERS.pocl },
    {
      signal: stop.signal,
      onProgress({ events }) {
        if (events) pieces.push(events);
        if (launches(joinTraces(pieces)) === count) stop.abort();
      },
    },
  );
  expect(report.stopped).toBe(true);
  expect(launches(report.trace)).toBe(count);
});
