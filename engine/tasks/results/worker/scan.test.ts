import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { shrink } from '../../../../shared/results/scan/raster';
import { seriesOf } from '../../../../shared/results/scan/series';
import { WorkCache } from '../../../../shared/results/scan/work';
import { SCALARS, viewOf } from '../../../../shared/types/scalars';
import { envelope } from './envelope';
import { find } from './find';
import { histogram } from './histogram';
import { survey } from './summary';

const check = (property) => fc.assert(property, { seed: 4, numRuns: 60 });

function finish(work) {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** `padding` puts the lane inside a larger element, which also makes the chunks short. */
function series(values, { scalar = 'double', base = undefined, padding = 0 } = {}) {
  const size = SCALARS[scalar].size + padding;
  function reader(list) {
    const bytes = new Uint8Array(list.length * size);
    list.forEach((value, i) => SCALARS[scalar].write(viewOf(bytes), i * size + padding, value));
    return (target, at) => target.set(bytes.subarray(at, at + target.length));
  }
  const elements = { size, length: values.length, values: reader(values) };
  return seriesOf({ ...elements, baseline: base && reader(base) })({ scalar, offset: padding });
}

/** Long enough for several blocks, with a few odd values anywhere. */
const lists = fc
  .tuple(
    fc.integer({ min: 1, max: 9000 }),
    fc.integer({ min: 1, max: 999 }),
    fc.array(fc.tuple(fc.nat(), fc.constantFrom(NaN, Infinity, -Infinity, 0, 5e3, -5e3)), {
      maxLength: 6,
    }),
  )
  .map(([length, factor, odd]) => {
    const values = Array.from({ length }, (_, i) => ((i * factor) % 1013) / 4 - 100);
    for (const [at, value] of odd) values[at % length] = value;
    return values;
  });
const paddings = fc.constantFrom(0, 3, 369);
const tally = (values, test) => ({
  count: values.filter(test).length,
  first: values.findIndex(test),
});
const isInfinite = (value) => Math.abs(value) === Infinity;
const sumOf = (values) => values.reduce((a, b) => a + b, 0);

describe('a series', () => {
  it.each(Object.keys(SCALARS))('reads %s, packed or not', (scalar) => {
    const values = (SCALARS[scalar].range ?? [-1.5, NaN]).concat(7);
    for (const padding of [0, 5])
      expect([...series(values, { scalar, padding }).read(0, 3)]).toEqual(values.map(Number));
  });

  it('sees a difference of 1 between 64-bit integers', () => {
    const values = [2n ** 63n + 1n, 2n ** 32n, 0n];
    const base = [2n ** 63n, 2n ** 32n - 1n, 2n];
    expect([...series(values, { scalar: 'ulong', base }).read(0, 3)]).toEqual([1, 1, -2]);
  });

  it('takes NaN as the same as NaN, and an infinity as the same as itself', () => {
    const base = [NaN, Infinity, 1, -Infinity];
    const differences = series([NaN, Infinity, NaN, Infinity], { base }).read(0, 4);
    expect([...differences]).toEqual([0, 0, NaN, Infinity]);
  });
});

describe('a survey', () => {
  it('agrees with the textbook formulas', () =>
    check(
      fc.property(lists, paddings, (values, padding) => {
        const finite = values.filter(Number.isFinite);
        fc.pre(finite.length > 0);
        const [min, max, mean] = [
          Math.min(...finite),
          Math.max(...finite),
          sumOf(finite) / finite.length,
        ];
        const variance = sumOf(finite.map((value) => (value - mean) ** 2)) / finite.length;
        expect(finish(survey(series(values, { padding }))).summary).toEqual({
          finite: finite.length,
          ...{ min, max, minAt: values.indexOf(min), maxAt: values.indexOf(max) },
          sum: sumOf(finite),
          mean: expect.closeTo(mean, 9),
          deviation: expect.closeTo(Math.sqrt(variance), 9),
          nonzero: tally(values, (value) => value !== 0),
          nan: tally(values, Number.isNaN),
          inf: tally(values, isInfinite),
        });
      }),
    ));

  it('keeps a small spread around a large mean', () => {
    const values = Array.from({ length: 5000 }, (_, i) => 1e12 + (i % 2));
    expect(finish(survey(series(values))).summary.deviation).toBeCloseTo(0.5, 6);
  });

  it('has no extremes where nothing is finite', () => {
    const { summary } = finish(survey(series([NaN, Infinity])));
    expect(summary).toMatchObject({ finite: 0, min: NaN, maxAt: -1, mean: NaN });
  });
});

it('gives the exact envelope, from blocks or without', () =>
  check(
    fc.property(
      lists,
      paddings,
      fc.nat(3000),
      fc.constantFrom(1, 7, 2048, 2500),
      (values, padding, start, step) => {
        const lane = series(values, { padding });
        const found = finish(
          envelope(lane, { start, step, buckets: 50 }, finish(survey(lane)).blocks),
        );
        const parts = Array.from({ length: 50 }, (_, i) =>
          values.slice(start + i * step, start + (i + 1) * step),
        ).filter((part) => part.length);
        const extreme = (pick) =>
          parts.map((part) =>
            part.some(Number.isFinite) ? pick(...part.filter(Number.isFinite)) : NaN,
          );
        expect([...found.min]).toEqual(extreme(Math.min));
        expect([...found.max]).toEqual(extreme(Math.max));
        expect([...found.flawed]).toEqual(
          parts.map((part) => Number(!part.every(Number.isFinite))),
        );
      },
    ),
  ));

it('finds the next odd value in any lane, going round at the end', () =>
  check(
    fc.property(lists, paddings, fc.nat(), (values, padding, seed) => {
      const [from, mirror] = [seed % values.length, [...values].reverse()];
      const lanes = [values, mirror].map((list) => series(list, { padding }));
      for (const [target, test] of Object.entries({ nan: Number.isNaN, inf: isInfinite })) {
        const places = [...values.keys()].filter((i) => test(values[i]) || test(mirror[i]));
        expect(finish(find(lanes, target, from))).toBe(
          places.find((i) => i >= from) ?? places[0] ?? -1,
        );
      }
    }),
  ));

describe('a histogram', () => {
  it('counts both ends of its range, and nothing outside or not finite', () => {
    const bins = finish(histogram(series([0, 0.2, 0.5, 1, 1.1, NaN, Infinity]), [0, 1], 4));
    expect([bins.width, ...bins.counts]).toEqual([0.25, 2, 0, 1, 1]);
  });

  it('gives evenly spread integers even bins', () => {
    const values = Array.from({ length: 300 }, (_, i) => i - 50);
    const { counts } = finish(histogram(series(values, { scalar: 'int' }), [-50, 249], 256));
    expect([...counts]).toEqual(Array(150).fill(2));
  });

  it('has one bin for a constant', () => {
    expect([...finish(histogram(series([2.5, 2.5]), [2.5, 2.5], 16)).counts]).toEqual([2]);
  });
});

it('shrinks an area by sample, mean and extreme', () => {
  const reducers = {
    sample: (cells) => cells[0],
    mean: (cells) => sumOf(cells) / cells.length,
    extreme: (cells) =>
      cells.reduce((a, b) => (Math.abs(b) > Math.abs(a) || Number.isNaN(b) ? b : a)),
  };
  const sizes = fc.integer({ min: 1, max: 900 });
  check(
    fc.property(
      lists,
      paddings,
      sizes,
      sizes,
      fc.integer({ min: 1, max: 200 }),
      (values, padding, width, seed, step) => {
        const height = Math.ceil(values.length / width);
        const [x, y] = [(seed % width) >> 1, (seed % height) >> 1];
        const area = { origin: 0, width, height, x, y, step, columns: 5, rows: 3 };
        const pixels = Array.from({ length: 15 }, () => []);
        values.forEach((value, i) => {
          const [column, row] = [(i % width) - x, Math.floor(i / width) - y].map((n) =>
            Math.floor(n / step),
          );
          if (column >= 0 && column < 5 && row >= 0 && row < 3)
            pixels[row * 5 + column].push(value);
        });
        for (const [name, reduce] of Object.entries(reducers)) {
          const plane = finish(shrink(series(values, { padding }), area, name));
          expect([...plane.values].map((value, i) => (plane.counts[i] ? value : null))).toEqual(
            pixels.map((cells) => (cells.length ? reduce(cells) : null)),
          );
        }
      },
    ),
  );
});

describe('the cache of work', () => {
  it('lets a second caller go on where the first left off', () => {
    const cache = new WorkCache(2);
    const steps = [];
    function* count() {
      for (const step of [1, 2, 3]) yield steps.push(step);
      return 'done';
    }
    cache.get('a', count).next();
    expect([finish(cache.get('a', count)), finish(cache.get('a', count))]).toEqual([
      'done',
      'done',
    ]);
    expect(steps).toEqual([1, 2, 3]);
  });

  it('does not keep a failure', () => {
    const cache = new WorkCache(2);
    function* attempt(fails) {
      yield 0;
      if (fails) throw new Error('no');
      return 1;
    }
    expect(() => finish(cache.get('a', () => attempt(true)))).toThrow('no');
    expect(finish(cache.get('a', () => attempt(false)))).toBe(1);
  });
});
