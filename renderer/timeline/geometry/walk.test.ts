import { expect, it } from 'vitest';
import { finished } from '../../../shared/trace/slices';
import { layOut, traceOf } from '../../../testing/trace';
import { coloursOf, shadesOf } from '../colours';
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
  const [[, kernel], [, read]] = finished(loadOf(layout, shadesOf(trace, coloursOf([trace])), 5));
  expect([...kernel]).toEqual([1.5, 0.5, 0.5, 0, 0]);
  expect([...read]).toEqual([0, 0, 0, 0.5, 1]);
});
