import { describe, expect, it } from 'vitest';
import { eventsOf, joinTraces } from '../../../shared/trace/columns';
import { accountsOf, worstClockError } from '../../../shared/trace/gap-list';
import { finished } from '../../../shared/trace/slices';
import { ALL_DRIVERS, DRIVERS } from '../../../testing/drivers';
import { useEngine, writeJob } from '../../../testing/engine';
import { layOut } from '../../../testing/trace';
import { runJob } from '../..';

const { engine, run } = useEngine(...ALL_DRIVERS);
const SOURCE = `__kernel void add(__global volatile int *x, int n) { do x[0] += 1; while (n < 0); }`;
const buffers = { x: { type: 'int', shape: [1], init: { fill: 1 } } };
const launch = (n) => ({ kernel: 'add', global: [1], args: ['x', n] });

describe.each(ALL_DRIVERS)('the host track on %s', (driver) => {
  it('has the build, and waits that end after their commands and before the next', async () => {
    const pieces = [];
    const job = { buffers, steps: [{ repeat: 3, steps: [launch(2)] }], expect: { x: { fill: 4 } } };
    const { trace, problems } = await runJob(
      engine,
      { file: writeJob(SOURCE, job), device: DRIVERS[driver] },
      { onProgress: ({ events }) => events && pieces.push(events) },
    );
    expect(problems).toEqual([]);
    expect(joinTraces(pieces)).toEqual(trace);
    expect(trace.commands.find(({ label }) => label === 'add').args).toEqual({ x: 'x', n: '2' });

    const [events, spans] = [eventsOf(trace), eventsOf(trace.host)];
    expect(events[0].queued).toBe(0);
    const labels = spans.map(({ label }) => label);
    expect(new Set(labels)).toEqual(
      new Set([
        'Build',
        'Prepare inputs',
        'Set the guard bands',
        'Enqueue',
        'clFinish',
        'Record the run',
        'Check results',
      ]),
    );
    expect(spans[1].end).toBeLessThanOrEqual(0);
    spans.slice(1).forEach(({ start }, i) => expect(start).toBeGreaterThanOrEqual(spans[i].end));
    for (const { start, end } of spans.filter(({ label }) => label === 'clFinish'))
      for (const event of events)
        if (event.queued <= start) expect(event.end).toBeLessThanOrEqual(end);
        else expect(event.queued).toBeGreaterThanOrEqual(end);
  });

  it('has the passes of nested loops, and the making of data that leaves the device idle', async () => {
    const write = { write: 'y', data: { expr: 'sin(i + n)' }, blocking: true };
    const steps = [
      { repeat: 2, as: 'n', steps: [write, { repeat: 'n + 1', steps: [launch(0)] }] },
      launch(0),
    ];
    const job = { buffers: { ...buffers, y: { type: 'float', shape: [1e5] } }, steps };
    const { trace, problems } = await run(SOURCE, job, { device: DRIVERS[driver] });
    expect(problems).toEqual([]);
    const passes = eventsOf(trace).flatMap(({ label, pass }) => (pass ? `${label} ${pass}` : []));
    expect(passes).toEqual(['y 0', 'add 0,0', 'y 1', 'add 1,0', 'add 1,1']);

    const labels = trace.host.commands.map(({ label }) => label);
    expect(labels).toEqual(expect.arrayContaining(['Make the data for y', 'a blocking write']));
    expect(worstClockError(trace)).toBeGreaterThan(0);
    const [{ causes }] = finished(accountsOf(layOut({ ...trace, clockErrors: undefined })));
    expect(causes.map(({ label }) => label)).toContain('Host: Make the data for y');
  });
});

it('keeps every command of a run longer than a batch, in order', async () => {
  const job = { buffers, steps: [{ repeat: 20_000, steps: [launch(0)] }] };
  const { trace } = await run(SOURCE, job, { device: DRIVERS.pocl });
  const launches = eventsOf(trace).filter(({ label }) => label === 'add');
  expect(launches).toHaveLength(20_000);
  expect(launches.every(({ start }, i) => !i || start >= launches[i - 1].end)).toBe(true);
  expect(eventsOf(trace.host).map(({ label }) => label)).toContain('clWaitForEvents');
});
