import { describe, expect, test } from 'vitest';
import { eventsOf } from '../../shared/trace/columns';
import { ALL_DRIVERS, DRIVERS } from '../../testing/drivers';
import { useEngine } from '../../testing/engine';
import { IMAGE_STEPS, counting, mad, SOURCE, zeros } from '../../testing/step-jobs';

const engine = useEngine(...ALL_DRIVERS);

const ROWS = { a: counting(4), b: zeros(4), c: zeros(4) };

/** Runs a job that must succeed. `events` are those of its steps. */
async function runOn(device, job) {
  const report = await engine.run(SOURCE, job, { device });
  expect(report.problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  const { trace } = report;
  const all = eventsOf(trace);
  const events = all.filter((_, i) => trace.commands[trace.command[i]].path[0] === 'steps');
  const types = events.map(({ type }) => type.replace('CL_COMMAND_', ''));
  return { report, all, events, types, values: (name) => engine.values(report, name) };
}

describe.each(ALL_DRIVERS)('on %s', (driver) => {
  const run = (job) => runOn(DRIVERS[driver], job);

  test('ranges are written, copied, filled and read', async () => {
    const { types, events, values } = await run({
      buffers: { a: counting(6), b: zeros(6), seen: zeros(4) },
      steps: [
        { write: 'b', offset: 1, count: 2, data: { values: [70, 80] } },
        { read: 'b', count: 3, to: 'seen', toOffset: 1, blocking: true },
        { copy: 'a', offset: 4, to: 'b', toOffset: 3 },
        { fill: 'a', value: -1, offset: 2 },
        { write: 'a', offset: 5 },
        { write: 'b', offset: 5, from: 'seen', fromOffset: 3 },
      ],
    });
    expect(await values('a')).toEqual([1, 2, -1, -1, -1, 6]);
    expect(await values('b')).toEqual([0, 70, 80, 5, 6, 80]);
    expect(await values('seen')).toEqual([0, 0, 70, 80]);
    expect(types.slice(0, 4)).toEqual([
      'WRITE_BUFFER',
      'READ_BUFFER',
      'COPY_BUFFER',
      'FILL_BUFFER',
    ]);
    expect(events.map(({ bytes }) => bytes)).toEqual([8, 12, 8, 16, 4, 4]);
  });

  test('boxes are written, copied and read', async () => {
    const { types, values } = await run({
      buffers: { a: counting(3, 4), b: zeros(3, 3), cube: counting(2, 2, 3), flat: zeros(9) },
      steps: [
        { write: 'b', region: [2, 1], data: { expr: '20 + i' } },
        { copy: 'a', origin: [1, 2], to: 'b', toOrigin: [1, 1] },
        { read: 'cube', origin: [0, 0, 1], to: 'flat', toOffset: 1 },
      ],
    });
    expect(await values('b')).toEqual([20, 0, 0, 21, 7, 8, 0, 11, 12]);
    expect(await values('flat')).toEqual([0, 2, 3, 5, 6, 8, 9, 11, 12]);
    expect(types).toEqual(['WRITE_BUFFER_RECT', 'COPY_BUFFER_RECT', 'READ_BUFFER_RECT']);
  });

  test('images are filled, written, copied, read and mapped', async () => {
    const image = (init?) => ({ type: 'int4', shape: [2, 3], image: {}, init });
    const { types, values } = await run({
      buffers: {
        p: image({ expr: 'i + 1' }),
        q: image(),
        row: { type: 'int4', shape: [3] },
        seen: { type: 'int4', shape: [2, 3] },
      },
      steps: [...IMAGE_STEPS],
    });
    const pixels = async (name) => (await values(name)).filter((_, i) => i % 4 === 3);
    expect(await pixels('q')).toEqual([9, 3, 30, 8, 6, 31]);
    expect(await pixels('row')).toEqual([8, 6, 0]);
    expect(await pixels('seen')).toEqual([8, 6, 0, 5, 6, 0]);
    expect(types).toEqual([
      // rusticl misnames the first two.
      ...(driver === 'rusticl'
        ? ['FILL_BUFFER', 'WRITE_BUFFER_RECT']
        : ['FILL_IMAGE', 'WRITE_IMAGE']),
      ...['COPY_IMAGE', 'COPY_IMAGE_TO_BUFFER'],
      ...['COPY_BUFFER_TO_IMAGE', 'READ_IMAGE', 'MAP_IMAGE', 'UNMAP_MEM_OBJECT'],
    ]);
  });

  test.each([
    ['image1d_array', [3, 4], [1, 1], [2, 2], [5, 6, 9, 10]],
    ['image2d_array', [3, 2, 2], [1, 0, 1], [2, 2, 1], [5, 7, 9, 11]],
    ['image3d', [3, 2, 2], [1, 1, 0], [2, 1, 2], [6, 7, 10, 11]],
  ])('a box of an %s keeps its place', async (kind, shape, origin, region, inside) => {
    const image = { ...counting(...shape), image: { kind } };
    const box = { origin, region };
    const { values } = await run({
      buffers: { p: image, q: { ...image, init: undefined }, r: image, seen: zeros(...shape) },
      steps: [
        { read: 'p', ...box, to: 'seen', toOrigin: origin },
        { write: 'q', ...box, from: 'p', fromOrigin: origin },
        { map: 'r', ...box, data: { expr: '-1 - i' } },
        { unmap: 'r' },
      ],
    });
    const all = Array.from({ length: 12 }, (_, i) => i);
    const alone = all.map((i) => (inside.includes(i) ? i + 1 : 0));
    expect(await values('seen')).toEqual(alone);
    expect(await values('q')).toEqual(alone);
    expect(await values('r')).toEqual(
      all.map((i) => (inside.includes(i) ? -1 - inside.indexOf(i) : i + 1)),
    );
  });

  test('a map reads and writes through the host copy', async () => {
    const { types, values } = await run({
      buffers: ROWS,
      steps: [
        mad('a', 10, 0),
        { map: 'a', offset: 2 },
        { unmap: 'a' },
        { write: 'b', from: 'a' },
        { map: 'a', access: 'write', count: 1 },
        { unmap: 'a' },
      ],
    });
    expect(await values('b')).toEqual([1, 2, 30, 40]);
    expect(await values('a')).toEqual([1, 20, 30, 40]);
    expect(types.slice(1, 3)).toEqual(['MAP_BUFFER', 'UNMAP_MEM_OBJECT']);
  });

  test('a task, a marker, a barrier and a migration are on the timeline', async () => {
    const { types, events, values } = await run({
      buffers: ROWS,
      steps: [
        { migrate: ['a', 'b'] },
        { marker: 'before' },
        { task: 'step_of', args: ['a', 5, 2] },
        { barrier: true },
      ],
    });
    expect(await values('a')).toEqual([7, 2, 3, 4]);
    expect(events.map(({ label }) => label)).toEqual(['a, b', 'before', 'step_of', 'barrier']);
    // These drivers carry out a task as a launch of one work-item, and report it so.
    expect(types).toEqual(['MIGRATE_MEM_OBJECTS', 'MARKER', 'NDRANGE_KERNEL', 'BARRIER']);
  });

  test('a user event holds back work until it is completed', async () => {
    const { all, events, values } = await run({
      buffers: ROWS,
      queues: { side: {} },
      steps: [
        { userEvent: 'go' },
        mad('a', 10, 0, { after: ['go'], id: 'held' }),
        mad('a', 1, 1, { queue: 'side', id: 'first' }),
        { wait: ['first'] },
        { complete: 'go' },
      ],
    });
    expect(await values('a')).toEqual([20, 30, 40, 50]);
    const [gate, held] = events;
    expect(gate).toMatchObject({ type: 'CL_COMMAND_USER', label: 'go' });
    expect(held.after).toEqual([all.indexOf(gate)]);
    expect(gate.end).toBeGreaterThan(gate.start);
    expect(held.end).toBeGreaterThanOrEqual(gate.end);
  });

  test('two queues stream chunks, each pass waiting for the last', async () => {
    const { all, events, values } = await run({
      buffers: { chunk: zeros(4), out: zeros(12) },
      queues: { io: { outOfOrder: true } },
      steps: [
        {
          repeat: 3,
          as: 't',
          steps: [
            { write: 'chunk', data: { expr: '4 * t + i' }, queue: 'io', id: 'up', after: ['down'] },
            mad('chunk', 2, 0, { id: 'work', after: ['up'] }),
            {
              read: 'chunk',
              to: 'out',
              toOffset: '4 * t',
              queue: 'io',
              id: 'down',
              after: ['work'],
            },
          ],
        },
      ],
    });
    expect(await values('out')).toEqual(Array.from({ length: 12 }, (_, i) => 2 * i));
    expect(events.slice(0, 3).map(({ queue }) => queue)).toEqual(['io', 'default', 'io']);
    expect(events.map(({ after }) => after)).toEqual(
      events.map((event, i) => (i ? [all.indexOf(event) - 1] : undefined)),
    );
  });
});

test('only what needs it is written before the steps and read after them', async () => {
  const { all, values } = await runOn(DRIVERS.pocl, {
    buffers: { ...ROWS, source: counting(4), late: { ...zeros(4), upload: false } },
    steps: [
      { write: 'a' },
      { write: 'b', from: 'source' },
      { write: 'c', count: 1, from: 'source' },
    ],
  });
  expect(all.map(({ type, label }) => `${type.split('_')[2]} ${label}`)).toEqual([
    ...['WRITE c', 'WRITE a', 'WRITE b', 'WRITE c', 'READ b', 'READ c'],
  ]);
  expect(await values('c')).toEqual([1, 0, 0, 0]);
});

test('a write takes a data file', async () => {
  const steps = [{ write: 'b', offset: 1, count: 2, data: { file: 'two.csv' } }];
  const files = { 'two.csv': '5\n6\n' };
  const report = await engine.run(
    SOURCE,
    { buffers: ROWS, steps },
    { device: DRIVERS.pocl },
    files,
  );
  expect(await engine.values(report, 'b')).toEqual([0, 5, 6, 0]);
});

describe('long runs', () => {
  const run = (job) => runOn(DRIVERS.pocl, job);

  test('an early event can be waited for after thousands of others, behind a gate too', async () => {
    const loop = (keys) => ({ repeat: 2500, steps: [mad('a', 1, 1, keys)] });
    const { report, all, values } = await run({
      buffers: ROWS,
      queues: { side: {} },
      steps: [
        { fill: 'a', value: 0, id: 'clear', queue: 'side' },
        loop({ after: ['clear'] }),
        { userEvent: 'go' },
        loop({ after: ['go', 'clear'] }),
        { complete: 'go' },
      ],
    });
    expect(await values('a')).toEqual([5000, 5000, 5000, 5000]);
    expect(all.at(-2).after.map((i) => all[i].label)).toEqual(['go', 'a']);
    const bytes = Object.values(report.trace).reduce(
      (sum, part) => sum + (part.byteLength ?? 0),
      0,
    );
    expect(bytes / all.length).toBeLessThan(100);
  });

  test('until sees what other queues did, and reads images', async () => {
    const { values } = await run({
      buffers: { a: counting(4), p: { ...zeros(2, 2), image: {} } },
      queues: { side: {} },
      steps: [
        {
          repeat: 1e12,
          until: 'p[2] > 20',
          steps: [mad('a', 2, 0, { queue: 'side' }), { copy: 'a', to: 'p', queue: 'side' }],
        },
      ],
    });
    expect(await values('a')).toEqual([8, 16, 24, 32]);
  });

  test('a failure behind a gate, with a buffer mapped, ends the run, and the worker goes on', async () => {
    const fill = { fill: 'a', value: 1, offset: 't', after: ['go'] };
    const gated = [{ userEvent: 'go' }, { repeat: 9, as: 't', steps: [fill] }, { complete: 'go' }];
    const steps = [{ map: 'b' }, ...gated, { unmap: 'b' }];
    const { problems } = await engine.run(
      SOURCE,
      { buffers: ROWS, steps },
      { device: DRIVERS.pocl },
    );
    expect(problems).toMatchObject([{ message: expect.stringContaining('from offset 4') }]);
    expect(await (await run({ buffers: ROWS, steps: [] })).values('a')).toEqual([1, 2, 3, 4]);
  });
});

const buffers = {
  ...ROWS,
  grid: zeros(4, 4),
  bytes: { type: 'uchar', shape: [4] },
  ints: { ...zeros(2, 2), image: {} },
  floats: { type: 'float', shape: [2, 2], image: {} },
};

test.each([
  [{ fill: 'a', value: 0, offset: 3, count: 2 }, 'a has 4 elements, too few for 2 from offset 3'],
  [{ fill: 'a', value: 0.5 }, 'not a whole number'],
  [{ fill: 'grid', value: 0, region: [1, 1] }, 'only in an image'],
  [{ read: 'a', count: 0 }, 'The count is 0'],
  [{ read: 'aa' }, 'no buffer "aa"'],
  [{ read: 'a', queue: 'io' }, 'no queue "io"'],
  [{ read: 'grid', origin: [3, 0], region: [2, 2] }, 'A box of 2 × 2 at [3, 0] does not fit'],
  [{ read: 'grid', origin: [3] }, 'takes 2 numbers, not 1'],
  [{ read: 'ints', offset: 1 }, 'Give an origin'],
  [{ write: 'a', data: { values: [1] } }, 'take 4 values'],
  [{ write: 'a', data: { fill: 1 }, from: 'b' }, 'not both'],
  [{ copy: 'grid', to: 'a' }, 'too few for 16'],
  [{ copy: 'a', to: 'bytes' }, 'must be of one size'],
  [{ copy: 'a', to: 'a', count: 3, toOffset: 1 }, 'overlap'],
  [{ copy: 'ints', to: 'floats' }, 'one format'],
  [{ copy: 'ints', to: 'grid' }, 'Give "toOffset"'],
  [{ swap: ['a', 'ints'] }, 'Only buffers alike'],
  [{ userEvent: 'go' }, 'never completed'],
  [{ map: 'a' }, 'never unmapped'],
  [{ marker: true, after: ['x'] }, 'No step has the id "x"'],
  [{ repeat: 1e4, steps: [{ repeat: 1e4, steps: [{ marker: true }] }] }, '10,000,000 commands'],
])('%j is refused before anything runs', async (step, cause) => {
  const report = await engine.run(SOURCE, { buffers, steps: [step] }, { device: DRIVERS.pocl });
  expect(report.problems).toMatchObject([
    { message: expect.stringContaining(cause), line: expect.any(Number) },
  ]);
  expect(report.trace.command).toHaveLength(0);
});

describe('limits', () => {
  const problemsOf = async (job) =>
    (await engine.run(SOURCE, { buffers: ROWS, steps: [], ...job }, { device: DRIVERS.pocl }))
      .problems;

  test('a loop that until never ends stops at the limit of commands', async () => {
    const idle = Array(1000).fill({ swap: ['a', 'b'] });
    expect(await problemsOf({ steps: [{ repeat: 1e15, until: '0', steps: idle }] })).toMatchObject([
      { message: expect.stringContaining('10,000,000 commands'), path: ['steps', 0] },
    ]);
  });

  test('too many queues are refused', async () => {
    const queues = Object.fromEntries(Array.from({ length: 65 }, (_, i) => [`q${i}`, {}]));
    expect(await problemsOf({ queues })).toMatchObject([{ path: ['queues'] }]);
  });
});
