import { expect, it } from 'vitest';
import { traceOf } from '../../testing/trace';
import { findingsOf } from './findings';

const MS = 1e6;
const WRITE = { type: 'CL_COMMAND_WRITE_BUFFER', label: 'x', bytes: 3 * 2 ** 20 };
const launches = (count, each, pitch, more?) =>
  Array.from({ length: count }, (_, i) => ({ start: i * pitch, end: i * pitch + each, ...more }));
const found = (events, units?) =>
  Object.fromEntries(findingsOf(traceOf(events), units).map((f) => [f.kind, f.message]));

it('finds nothing in a run that keeps the device at work', () => {
  const sizes = { global: [4096], local: [64], preferredMultiple: 32 };
  const events = [{ ...WRITE, start: -MS, end: 0 }, ...launches(200, MS, 1.1 * MS, sizes)];
  expect(found(events, 64)).toEqual({});
});

it('weighs transfers against kernels', () => {
  expect(
    found([
      { ...WRITE, start: 0, end: 3 * MS },
      { start: 3 * MS, end: 4 * MS },
    ]),
  ).toEqual({
    transfers:
      'Transfers took 3.00 ms (3.00 MiB at 1.05 GB/s) and kernels 1.00 ms: 75.0% of that time moved data.',
  });
});

it('counts time as idle only when no queue runs, and not by the host’s clock', () => {
  const events = [...launches(2, MS, 3 * MS), { label: 'late', start: 19 * MS, end: 20 * MS }];
  expect(found(events)).toEqual({
    idle: 'Nothing ran for 17.0 ms of 20.0 ms (85.0%). The longest gap is 15.0 ms, before late.',
  });
  const other = { queue: 'other', start: 0, end: 18 * MS };
  expect(found([...events, other])).toEqual({});
  expect(found([...events, { ...other, type: 'CL_COMMAND_USER' }])).toHaveProperty('idle');
  expect(findingsOf({ ...traceOf(events), clock: 'host' })).toEqual([]);
});

const adviceOn = (kind, events, more = {}) =>
  findingsOf({ ...traceOf(events), ...more }).find((finding) => finding.kind === kind).advice;
const READ = { ...WRITE, type: 'CL_COMMAND_READ_BUFFER' };
const [ADDED, STEP] = [{ path: ['buffers', 'x'] }, { path: ['steps', 0] }];

it('advises more work for each command only where the host is slow all along', () => {
  const steady = launches(8, MS, 5 * MS);
  expect(adviceOn('idle', steady)).toContain('Give each command more work');
  const late = [...steady, { start: 99 * MS, end: 100 * MS }];
  expect(adviceOn('idle', late)).toContain('mostly in one gap');
});

it('counts the part of a gap before a compile began as idle, and as the longest', () => {
  const events = [
    { ...WRITE, start: 0, end: 1000 },
    { submit: 13 * MS + 1000, start: 93 * MS + 1000, end: 93.1 * MS },
    { ...READ, start: 94.1 * MS, end: 94.11 * MS },
  ];
  expect(found(events).idle).toBe(
    'Nothing ran for 14.0 ms of 14.1 ms (99.2%), compiling aside. The longest gap is 13.0 ms, before k.',
  );
});

it('names the largest loss first, however short the run', () => {
  const events = [0, 1, 2, 3].flatMap((i) => [
    { ...WRITE, queue: 'upload', start: i * 24e3, end: i * 24e3 + 4e3 },
    { start: i * 24e3 + 12e3, end: i * 24e3 + 14e3 },
  ]);
  const [idle, transfers] = findingsOf(traceOf(events));
  expect([idle.kind, transfers.kind]).toEqual(['idle', 'transfers']);
  expect(transfers.advice).toBe('Move fewer bytes, or do more work on each.');
});

it('fits the advice on transfers to what the program does', () => {
  const kernel = (at) => ({ start: at * MS, end: (at + 1) * MS });
  const moved = (more, at) => ({ ...more, start: at * MS, end: (at + 4) * MS });
  const once = adviceOn('transfers', [kernel(0), moved(READ, 1)]);
  expect(once).toMatch(/^Move fewer bytes.*second queue/);
  expect(adviceOn('transfers', [kernel(0), moved(READ, 1), kernel(5)])).toMatch(
    /^Keep on the device/,
  );
  expect(adviceOn('transfers', [kernel(0), moved({ ...READ, ...ADDED }, 1)])).toMatch(
    /download after/,
  );
  const hidden = [moved({ ...WRITE, queue: 'upload' }, 0), kernel(0), kernel(1), kernel(2)];
  expect(found(hidden)).toEqual({});
});

it('puts idle time down to its cause', () => {
  const first = { ...STEP, start: 0, end: MS };
  const late = { ...STEP, start: 20 * MS, end: 21 * MS };
  const advice = (events, more?) => adviceOn('idle', [first, ...events], more);
  expect(advice([{ ...late, ...READ, ...ADDED }])).toMatch(/^19.0 ms of it .* the workbench adds/);
  expect(advice([{ ...late, queued: MS / 2 }])).toMatch(/the driver or other work/);
  const gate = { ...STEP, type: 'CL_COMMAND_USER', start: 0, end: 20 * MS };
  expect(advice([gate, { ...late, queued: 0, after: [1] }])).toMatch(/user event/);
  expect(advice([{ ...READ, ...STEP, start: MS, end: 2 * MS }, late])).toMatch(/less often/);
  const waited = (more) => ({ host: traceOf([{ type: 'Wait', start: 1, end: MS, ...more }]) });
  expect(advice([late], waited(STEP))).toMatch(/less often/);
  expect(advice([late], waited({}))).toMatch(/in one gap/);
});

it('passes over what costs little, or could not be changed', () => {
  expect(
    found([...launches(100, 2000, 2000), { label: 'main', start: 2e5, end: 99 * MS }]),
  ).toEqual({});
  const narrow = { global: [64], local: [32], start: 0, end: MS };
  expect(found([narrow, { ...narrow, queue: 'other' }], 4)).toEqual({});
  expect(found([{ global: [1], local: [1], preferredMultiple: 32, start: 0, end: MS }])).toEqual(
    {},
  );
});

it('finds launches that are too short, or too narrow', () => {
  expect(found(launches(500, 2000, 3000))['short-launches']).toContain(
    '500 launches of k ran for 2.00 µs',
  );
  expect(found(launches(99, 2000, 3000))).toEqual({});
  expect(found(launches(1, MS, 0, { global: [512], local: [128] }), 132)).toEqual({
    'few-groups': 'k ran for 1.00 ms with 4 work-groups, and the device has 132 compute units.',
  });
});

it('finds a local size off the multiple, in a kernel that matters', () => {
  const odd = { global: [100, 100], local: [10, 4], preferredMultiple: 32, start: 0, end: MS };
  expect(found([odd])['local-size']).toMatch(/10 × 4 = 40.*multiple of 32: up to 37.5%/);
  expect(found([odd, { label: 'main', start: MS, end: 99 * MS }])).toEqual({});
});

it('tells a compile from idle time, a queue’s backlog, a dependency and a later launch', () => {
  const write = { ...WRITE, start: 0, end: 1000 };
  const slow = { submit: 500, start: 80 * MS + 1000, end: 81 * MS };
  expect(found([write, slow])).toEqual({
    compile: 'k waited 80.0 ms to start, with the device free.',
  });
  const held = { start: 0, end: 80 * MS };
  expect(found([{ ...held, label: 'before' }, slow])).not.toHaveProperty('compile');
  expect(
    found([
      { ...held, type: 'CL_COMMAND_USER' },
      { ...slow, after: [0] },
    ]),
  ).toEqual({});
  expect(found([{ start: 0, end: 1000 }, slow])).not.toHaveProperty('compile');
});
