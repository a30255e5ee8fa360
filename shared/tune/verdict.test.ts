import { expect, test } from 'vitest';
import { gainOf, tuningCaveats } from './verdict';

/** A search on a GPU that T = 2 won, where the job as it stands takes 1 ms. */
function report(medianNs, more = {}, spread = 0.001) {
  const best = { params: { T: 2 }, medianNs };
  const interval = { lowNs: medianNs * (1 - spread), highNs: medianNs * (1 + spread) };
  return {
    device: { types: ['gpu'] },
    best,
    results: [best],
    finalists: [{ ...best, ...interval, samples: 50 }],
    current: { T: 1 },
    baselineNs: 1e6,
    ...more,
  } as never;
}

test.each([
  ['faster', report(8e5)],
  ['unclear', report(9.9e5)],
  ['unclear', report(8e5, {}, 0.3)],
  ['unclear', report(8e5, { baselineIntervalNs: [7e5, 2e6] })],
  ['unclear', report(8e5, { finalists: [] })],
  ['own', report(8e5, { current: { T: 2 } })],
  ['slower', report(2e6, { current: undefined })],
  [undefined, report(8e5, { baselineNs: undefined })],
])('the gain is %s (%#)', (verdict, search) => expect(gainOf(search)?.verdict).toBe(verdict));

test('a winner that is too quick to rank, or whose two measurements disagree, gets a caveat', () => {
  expect(tuningCaveats(report(9690))).toEqual([]);
  expect(tuningCaveats(report(371))).toEqual([expect.stringContaining('may be chance')]);
  const results = [{ params: { T: 2 }, medianNs: 9690 }];
  expect(tuningCaveats(report(371, { results }))).toEqual([
    expect.stringMatching(/9.69 µs in its trial and 371 ns when measured at length/),
  ]);
});
