import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkClock } from './clock';

const START = 1e12;

/** `delays` are what each half of a reading and each pause lose to other programs, in turn. */
function check(stampAt: (now: number, busy: number) => number, delays = [0]) {
  let [now, busy, turn] = [START, START, 0];
  const pass = (ns: number) => BigInt(Math.round((now += ns + delays[turn++ % delays.length]!)));
  const read = () => {
    const before = pass(0);
    pass(20e3);
    const stamp = BigInt(Math.floor(stampAt(now, (busy += 5e3))));
    return { before, stamp, after: pass(20e3) };
  };
  return { ...checkClock(read, pass), took: now - START };
}

const delaysUpTo = (max: number) =>
  fc.array(fc.oneof(fc.constant(0), fc.nat(1e5), fc.nat(max)), { minLength: 1, maxLength: 40 });
const holds = (property) => fc.assert(property, { seed: 1, numRuns: 500 });

test('a true clock is accepted within a millisecond', () => {
  const { took, ...source } = check((now) => now);
  expect(source).toEqual({ clock: 'device' });
  expect(took).toBeLessThan(1e6);
});

test('a true clock is kept, however busy the machine', () =>
  holds(
    fc.property(delaysUpTo(3e9), fc.constantFrom(1, 1.0002, 0.9998), (delays, rate) => {
      const { clock, clockScale } = check((now) => now * rate, delays);
      expect([clock, clockScale]).toEqual(['device', undefined]);
    }),
  ));

test('no correction is made to a true clock that is coarse, is set meanwhile, or stops when idle', () =>
  holds(
    fc.property(delaysUpTo(1e8), fc.integer({ min: 3, max: 8 }), (delays, digits) => {
      const step = 10 ** digits;
      for (const stampAt of [
        (now) => now - (now % step),
        (now) => (now > START + step ? now + 5e9 : now),
        (now) => (now > START + step ? now - 5e9 : now),
        (_, busy) => busy,
      ])
        expect(check(stampAt, delays).clockScale).toBeUndefined();
    }),
  ));

test("Apple's ticks are found on a busy machine too", () =>
  holds(
    fc.property(delaysUpTo(3e7), (delays) => {
      expect(check((now) => (now * 3) / 125, delays).clockScale).toBe(125 / 3);
    }),
  ));

test.each([1000, 83.33, 52.08, 1.6, 0.001])('a unit of %d ns is measured to 1%%', (unit) => {
  expect(check((now) => now / unit).clockScale! / unit).toBeCloseTo(1, 2);
});

test.each([0, 3, 123_456_789])('a clock that always says %d gives way to the host', (stamp) => {
  expect(check(() => stamp).clock).toBe('host');
});
