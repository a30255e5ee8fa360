import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_RULE, Stopping } from './stopping';
import { summarize } from './summary';
import { compareTimes, driftOf } from './verdict';

const GPU = driftOf({ types: ['gpu'] });
const CPU = driftOf({ types: ['cpu'] });

/** Times with a floor and a long tail, as real ones have. Their true median is `median`. */
function timer(seed) {
  const uniform = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  return (length, median, spread) =>
    Array.from({ length }, () => median * (1 - spread * (Math.LN2 + Math.log(uniform()))));
}

describe('summarize', () => {
  test('gives the textbook figures', () => {
    const summary = summarize([9, 2, 4, 4, 5, 4, 7, 5]);
    expect(summary).toMatchObject({
      samples: 8,
      median: 4.5,
      mean: expect.closeTo(5),
      min: 2,
      max: 9,
    });
    expect(summary.quartiles).toEqual([4, 5.5]);
    expect(summary.noise).toBeCloseTo(Math.sqrt(32 / 7) / 5, 12);
  });

  test('keeps the median inside its interval, and that inside the samples', () => {
    const times = fc.array(fc.nat(1e9), { minLength: 1, maxLength: 200 });
    const ordered = (values) => {
      const { min, interval, median, max } = summarize(values);
      return (
        min <= interval[0] && interval[0] <= median && median <= interval[1] && interval[1] <= max
      );
    };
    fc.assert(fc.property(times, ordered), { seed: 1 });
  });

  test.each([10, 30, 300])('of %i samples, holds the true median 95 times in 100', (length) => {
    const take = timer(length);
    const intervals = Array.from(
      { length: 500 },
      () => summarize(take(length, 1000, 0.1)).interval,
    );
    const held = intervals.filter(([low, high]) => low <= 1000 && 1000 <= high);
    expect(held.length).toBeGreaterThanOrEqual(475);
  });

  test('narrows the interval for a long series, unless it drifts', () => {
    const width = (values) => summarize(values).interval.reduce((low, high) => high - low);
    const steady = timer(1)(6000, 1000, 0.1);
    expect(width(steady)).toBeLessThan(20);
    expect(width(steady.map((ns, i) => ns + i / 30))).toBeGreaterThan(150);
  });
});

describe('Stopping', () => {
  /** The reason, and after how many samples. Each takes `seconds`. */
  function stop(valueAt, seconds, rule = {}) {
    const stopping = new Stopping({ ...DEFAULT_RULE, ...rule });
    for (let count = 1; ; count++) {
      const reason = stopping.add(valueAt(count), count * seconds);
      if (reason) return [reason, count];
    }
  }
  const wobble = (share) => (i) => 1000 * (1 + (i % 2 ? share : -share));

  test('takes ten samples, however steady or slow', () => {
    expect(stop(wobble(0), 1)).toEqual(['precise', 10]);
    expect(stop(wobble(0.3), 60)).toEqual(['time', 10]);
  });

  test('samples a quick kernel for half a second', () => {
    expect(stop(wobble(0), 1 / 1024)).toEqual(['precise', 512]);
  });

  test('is content with a deviation under 0.5%', () => {
    expect(stop(wobble(0.004), 0.125)).toEqual(['precise', 10]);
    expect(stop(wobble(0.006), 0.125)).toEqual(['time', 40]);
  });

  test('ends when the noise is high but no longer changes', () => {
    expect(stop(wobble(0.2), 1 / 128)[0]).toBe('settled');
    expect(stop((i) => 1000 + i, 1 / 128)).toEqual(['time', 640]);
  });

  test('ends at the limit of samples', () => {
    expect(stop(wobble(0.2), 0, { maxSamples: 50 })).toEqual(['samples', 50]);
  });
});

describe('compareTimes', () => {
  const take = timer(7);
  const verdict = (before, after, drift = GPU) =>
    compareTimes(summarize(before), summarize(after), drift).verdict;
  const steady = (median) => take(200, median, 0.003);

  test('tells a change from drift, which is wider on a CPU', () => {
    expect(verdict(steady(1e6), steady(1.04e6))).toBe('slower');
    expect(verdict(steady(1e6), steady(0.96e6))).toBe('faster');
    expect(verdict(steady(1e6), steady(1.01e6))).toBe('same');
    expect(verdict(steady(1e6), steady(1.04e6), CPU)).toBe('same');
    expect(verdict(steady(2000), steady(2300))).toBe('same');
  });

  test('is unclear with wide intervals, or a single run', () => {
    expect(verdict(take(10, 1e6, 0.3), take(10, 1.05e6, 0.3))).toBe('unclear');
    expect(verdict(steady(1e6), [5e6])).toBe('unclear');
  });

  test('does not blame the kernel for a busy machine', () => {
    const disturbed = steady(1e6).map((ns, i) => (i % 20 ? 2 * ns : ns));
    expect(verdict(steady(1e6), disturbed)).toBe('unclear');
  });

  test('sees twice the work on a machine where a few samples get a second core', () => {
    const lucky = (median) => steady(median).map((ns, i) => (i % 20 ? ns : ns / 2));
    expect(verdict(lucky(1e6), lucky(2e6), CPU)).toBe('slower');
  });

  test('finds no change in a noisy kernel against itself', () => {
    const verdicts = Array.from({ length: 400 }, () =>
      verdict(take(10, 1e6, 0.2), take(10, 1e6, 0.2)),
    );
    expect(verdicts.filter((v) => v === 'faster' || v === 'slower').length).toBeLessThan(4);
  });
});
