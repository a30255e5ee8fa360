import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { allocateTrace } from '../../../shared/trace/columns';
import { scaleOf } from '../../../shared/trace/viewport';
import { layOut } from '../../../testing/trace';
import { barAt, barsOf } from './bars';

const commands = ['a', 'unused', 'b'].map((queue) => ({
  type: 'CL_COMMAND_TASK',
  label: 'k',
  queue,
}));

/** Each event is `[queued, start, end, command]`. */
function layoutOf(events) {
  const trace = allocateTrace(events.length, commands);
  events.forEach(([queued, start, end, command = 0], i) => {
    trace.queued[i] = trace.submit[i] = queued;
    trace.start[i] = start;
    trace.end[i] = end;
    trace.command[i] = command;
  });
  return layOut(trace);
}

const rowsOf = (track, phase) =>
  track.rows.filter((row) => row.phase === phase).map((row) => [...row.events]);

describe('layout', () => {
  it('gives each used queue a track, and stacks only what overlaps', () => {
    const { tracks, devices, extent, height } = layoutOf([
      [0, 10, 20],
      [0, 15, 30],
      [12, 20, 25],
      [5, 5, 99, 2],
    ]);
    expect(tracks.map((track) => track.queue)).toEqual(['a', 'b']);
    expect(rowsOf(tracks[0], 'running')).toEqual([[0, 2], [1]]);
    expect(rowsOf(tracks[0], 'waiting')).toEqual([[0, 2], [1]]);
    expect(rowsOf(tracks[1], 'waiting')).toEqual([]);
    expect(tracks[0].y).toBeGreaterThan(devices[0].y + devices[0].height);
    expect(tracks[1].y).toBe(tracks[0].y + tracks[0].height);
    expect(height).toBe(tracks[1].y + tracks[1].height);
    expect(extent).toEqual({ from: 0, to: 99 });
  });
});

describe('bars', () => {
  it('keeps a short kernel and its read apart after a long compile', () => {
    const { tracks } = layoutOf([
      [0, 10, 2000],
      [100, 8e7, 8e7 + 900],
      [200, 8e7 + 1000, 8e7 + 1500],
    ]);
    const row = tracks[0].rows[0];
    const bars = barsOf(row, { from: -1e6, to: 8.3e7 }, 500);
    expect(bars.map((bar) => [bar.event, Math.round(bar.right - bar.left)])).toEqual([
      [0, 4],
      [1, 4],
      [2, 4],
    ]);
    for (const bar of bars) expect(barAt(bars, bar.left + 2, row.y + 5)).toBe(bar);
    expect(barAt(bars, 250, row.y + 5)).toBeUndefined();
    expect(barAt(bars, bars[0].left, row.y + row.height + 1)).toBeUndefined();
  });

  it('gives at most two bars a pixel, however many events there are', () => {
    const length = 100_000;
    const { tracks } = layoutOf(
      Array.from({ length }, (_, i) => [i, 1e6 + i * 10, 1e6 + i * 10 + 8]),
    );
    expect(tracks[0].rows).toHaveLength(4);
    for (const view of [
      { from: 0, to: 2e6 },
      { from: 1.5e6, to: 1.6e6 },
      { from: 1.5e6, to: 1.5e6 + 50 },
    ])
      for (const row of [tracks[0].rows[0], tracks[0].rows[3]]) {
        const { length } = barsOf(row, view, 400);
        expect(length).toBeGreaterThan(0);
        expect(length).toBeLessThanOrEqual(800);
      }
  });

  it('covers every event in view, without overlap', () => {
    const time = fc.oneof(fc.nat(20), fc.nat(5000));
    const event = fc.tuple(time, time, time).map(([a, b, c]) => [a, a + b, a + b + c]);
    fc.assert(
      fc.property(
        fc.array(event, { minLength: 1, maxLength: 80, size: 'max' }),
        fc.nat(6000),
        fc.integer({ min: 10, max: 20000 }),
        (events, from, span) => {
          const view = { from, to: from + span };
          const x = scaleOf(view, 200);
          for (const row of layoutOf(events).tracks[0].rows) {
            const bars = barsOf(row, view, 200);
            expect(
              bars.every((bar, i) => bar.right > bar.left && (!i || bar.left >= bars[i - 1].right)),
            ).toBe(true);
            const lost = [...row.events].filter((index) => {
              const middle = x((row.from[index] + row.to[index]) / 2);
              return (
                middle >= 0 &&
                middle <= 200 &&
                !bars.some((bar) => bar.left - 1 <= middle && middle <= bar.right + 1)
              );
            });
            expect(lost).toEqual([]);
          }
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});
