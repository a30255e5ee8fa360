import fc from 'fast-check';
import { expect, it } from 'vitest';
import { groupsOf } from '../../shared/trace/groups';
import { eventsPassing, sortEvents } from '../../shared/trace/listing';
import { sortedBy } from '../../shared/trace/order';
import { finished } from '../../shared/trace/slices';
import { layOut, traceOf } from '../../testing/trace';
import { describeRange } from './geometry/details';

const trace = traceOf([
  { type: 'CL_COMMAND_WRITE_BUFFER', label: 'image', bytes: 1024, start: 0, end: 10 },
  { label: 'blur10', args: { src: 'image' }, global: [64], start: 10, end: 40 },
  { label: 'blur2', queue: 'side', global: [8, 4], start: 5, end: 25 },
  { label: 'blur10', global: [16], start: 60, end: 70 },
]);
const passing = (query, range?) => [
  ...finished(eventsPassing(trace, { query, range }, Uint32Array.of(0, 1, 2, 3))),
];
const all = finished(eventsPassing(trace, { query: '' }, Uint32Array.of(0, 1, 2, 3)));

it('searches names, types, queues, sizes and arguments for every word', () => {
  expect(passing('IMAGE')).toEqual([0, 1]);
  expect(passing('blur side')).toEqual([2]);
  expect(passing('kernel 16')).toEqual([3]);
  expect(passing('CL_COMMAND_WRITE')).toEqual([0]);
  expect(passing('command')).toEqual([]);
  expect(passing('blur', { from: 30, to: 61 })).toEqual([1, 3]);
});

it('sorts by any column, and keeps ties in order', () => {
  const sorted = (key, descending) => [...finished(sortEvents(trace, all, { key, descending }))];
  expect(sorted('start', false)).toEqual([0, 2, 1, 3]);
  expect(sorted('duration', true)).toEqual([1, 2, 0, 3]);
  expect(sorted('label', false)).toEqual([2, 1, 3, 0]);
  expect(sorted('size', true)).toEqual([0, 1, 2, 3]);
});

it('sorts as a comparison does, over the whole range of times', () => {
  const key = fc.oneof(
    fc.integer({ min: -3, max: 3 }),
    fc.integer({ min: -(2 ** 51), max: 2 ** 51 }),
  );
  fc.assert(
    fc.property(fc.array(key, { size: 'medium' }), (keys) => {
      const events = [...keys.keys()];
      const sorted = finished(sortedBy(Uint32Array.from(events), (event) => keys[event]));
      expect([...sorted]).toEqual(events.sort((a, b) => keys[a] - keys[b]));
    }),
    { seed: 1 },
  );
});

it('groups by type and label, whatever the sizes', () => {
  expect(finished(groupsOf(trace, all))).toMatchObject([
    { label: 'image', count: 1, bytes: 1024 },
    { label: 'blur10', count: 2, total: 40, median: 20, p95: 29, slowest: 1 },
    { label: 'blur2', count: 1, total: 20 },
  ]);
});

it('counts overlapping commands once in the busy share of a range', () => {
  const range = { from: 0, to: 50 };
  expect(
    finished(
      describeRange(
        layOut(trace),
        range,
        finished(eventsPassing(trace, { query: '', range }, Uint32Array.of(0, 1, 2, 3))),
      ),
    ),
  ).toBe('50 ns, 80.0% busy · 3 commands, 60 ns · 1.00 KiB');
});
