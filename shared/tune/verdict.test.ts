import { expect, test } from 'vitest';
import { gainOf, gainText, tuningCaveats } from './verdict';

/** A search on a GPU that T = 2 won, where the job as it stands takes 1 ms. */
function report(medianNs, more = {}) {
  const best = { params: { T: 2 }, medianNs };
  return {
    device: { types: ['gpu'] },
    best,
    results: [best],
    finalists: [{ ...best, samples: 50 }],
    current: { T: 1 },
    baselineNs: 1e6,
    ...more,
  } as never;
}

const inTurns = (verdict, speedUp) => ({
  turns: { params: { T: 2 }, verdict, speedUp, interval: [speedUp * 0.9, speedUp * 1.1] },
});

test.each([
  ['faster', report(8e5, inTurns('faster', 1.25))],
  ['faster', report(2e6, inTurns('faster', 1.25))],
  ['unclear', report(8e5, inTurns('unclear', 1.05))],
  ['unclear', report(8e5)],
  ['own', report(8e5, { current: { T: 2 } })],
  ['slower', report(8e5, { current: undefined, ...inTurns('same', 1.01) })],
  ['slower', report(2e6, { current: undefined })],
  [undefined, report(8e5, { baselineNs: undefined })],
])('the gain is %s (%#)', (verdict, search) => expect(gainOf(search)?.verdict).toBe(verdict));

test('the speed-up is that of the turns, with its interval', () => {
  expect(gainText(gainOf(report(1e5, inTurns('faster', 2))))).toBe('2.00× speed-up (1.80 to 2.20)');
});

test('a winner that does less work gets a caveat', () => {
  const results = [1, 2].map((T) => ({ params: { T }, flops: 100 / T }));
  expect(tuningCaveats(report(9690, { results }))).toEqual([
    expect.stringContaining('50 operations, not 100'),
  ]);
});

test('a winner that is too quick to rank, or whose two measurements disagree, gets a caveat', () => {
  expect(tuningCaveats(report(9690))).toEqual([]);
  expect(tuningCaveats(report(371))).toEqual([expect.stringContaining('may be chance')]);
  const results = [{ params: { T: 2 }, medianNs: 9690 }];
  expect(tuningCaveats(report(371, { results }))).toEqual([
    expect.stringMatching(/9.69 µs in its trial and 371 ns when measured at length/),
  ]);
});
