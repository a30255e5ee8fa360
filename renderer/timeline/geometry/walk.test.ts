import fc from 'fast-check';
import { expect, it } from 'vitest';
import { gapsIn } from '../../../shared/trace/idle';
import { layOut, traceOf } from '../../../testing/trace';
import { linksIn } from './arrows';
import { loadOf } from './load';
import { acrossTracks, alongTrack, rowOf } from './walk';

const trace = {
  ...traceOf([
    { start: 0, end: 30 },
    { start: 50, end: 60 },
    { start: 0, end: 10 },
    { queue: 'side', type: 'CL_COMMAND_READ_BUFFER', start: 70, end: 100, after: [1] },
  ]),
  host: traceOf([
    { queue: 'Host', start: -90, end: -5 },
    { queue: 'Host', start: 40, end: 101 },
  ]),
};
const layout = layOut(trace);

it("puts the host's track first, and its build outside the commands' extent", () => {
  expect(layout.tracks.map(({ queue }) => queue)).toEqual(['Host', 'default', 'side']);
  expect([layout.extent, layout.whole]).toEqual([
    { from: 0, to: 100 },
    { from: -90, to: 101 },
  ]);
});

it('steps along a track through its stacked rows, and across tracks by time', () => {
  expect([0, 2, 1].map((id) => alongTrack(layout, id, 1))).toEqual([2, 1, 1]);
  expect(rowOf(layout, 2)).toBe(layout.tracks[1].rows[1]);
  expect([-1, 1].map((step) => acrossTracks(layout, 1, step))).toEqual([~1, 3]);
  expect([acrossTracks(layout, ~0, -1), alongTrack(layout, ~1, -1)]).toEqual([~0, ~0]);
});

it('has an arrow wherever any of it is in view', () => {
  expect(linksIn(trace, { from: 62, to: 68 }, [])).toEqual([[1, 3]]);
  expect(linksIn(trace, { from: 0, to: 55 }, [])).toEqual([]);
});

it('shares a command among the parts of the overview', () => {
  const loads = loadOf(trace, layout.extent, 5);
  expect([...loads.get('kernel')]).toEqual([1.5, 0.5, 0.5, 0, 0]);
  expect([...loads.get('read')]).toEqual([0, 0, 0, 0.5, 1]);
});

it('finds each long gap in view, and nothing runs in one', () => {
  const events = fc.array(fc.tuple(fc.nat(1000), fc.nat(40)), { minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(events, fc.integer({ min: 1, max: 60 }), (pairs, least) => {
      const spans = pairs
        .map(([start, ns]) => ({ start, end: start + ns }))
        .sort((a, b) => a.start - b.start);
      const expected = spans
        .map(({ start }, i) => [Math.max(...spans.slice(0, i).map(({ end }) => end)), start])
        .filter(([from, to], i) => i > 0 && to - from >= least);
      const gaps = gapsIn(layOut(traceOf(spans)).busy, { from: 0, to: 1100 }, least);
      expect(gaps.map(({ from, to }) => [from, to])).toEqual(expected);
    }),
    { seed: 1 },
  );
});
