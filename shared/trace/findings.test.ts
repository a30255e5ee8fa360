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
