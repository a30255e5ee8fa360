import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ticksOf } from './ruler';

const labels = (from, to) => ticksOf({ from, to }, 400).map((tick) => tick.label);

it('labels round times in one unit', () => {
  expect(labels(-2e6, 83e6)).toEqual(['0', '20 ms', '40 ms', '60 ms', '80 ms']);
  expect(labels(-1.2e9, 4e6)).toEqual(['-1.0 s', '-0.5 s', '0']);
  expect(labels(0, 1.6e6)).toEqual(['0', '0.5 ms', '1.0 ms', '1.5 ms']);
  expect(labels(80_000_100, 80_001_600)).toEqual(['80.0005 ms', '80.0010 ms', '80.0015 ms']);
});

it('has distinct labels that do not collide, at any zoom', () => {
  fc.assert(
    fc.property(
      fc.nat(),
      fc.nat(1000),
      fc.double({ min: 1, max: 12, noNaN: true }),
      (a, b, power) => {
        const view = { from: a * b, to: a * b + 10 ** power };
        const ticks = ticksOf(view, 800);
        expect(ticks.length).toBeGreaterThan(1);
        expect(new Set(ticks.map((tick) => tick.label)).size).toBe(ticks.length);
        const gap = ((ticks[1].time - ticks[0].time) / 10 ** power) * 800;
        expect(gap).toBeGreaterThan(ticks.at(-1).label.length * 7);
      },
    ),
    { seed: 1 },
  );
});
