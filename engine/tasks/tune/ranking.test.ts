import { expect, test } from 'vitest';
import { Ranking } from './ranking';

const trial = (T, medianNs) => ({
  trial: { params: { T }, outcome: 'ok' as const, medianNs, atMs: 0 },
  timeout: 1,
});
const ranking = (entries, current?) => new Ranking({ kind: 'params' }, entries, current);

test('the job as it stands leads saved trials that are slower', () => {
  const best = (baselineNs) => ranking([{ baselineNs }, trial(50, 190e3)], { T: 1 }).best;
  expect(best(1e3)).toMatchObject({ params: { T: 1 }, medianNs: 1e3 });
  expect(best(200e3)).toMatchObject({ params: { T: 50 }, medianNs: 190e3 });
});

test("trials within a device's drift of the leader are all measured at length", () => {
  const trials = ranking([trial(1, 400), trial(2, 4000), trial(3, 9000)]);
  expect(trials.contenders([], { relative: 0.1, ns: 5000 })).toHaveLength(2);
});

test.each([
  ['faster', 1.5, 2],
  ['unclear', 1.1, 2],
  ['unclear', 0.9, 1],
  ['same', 1.01, 1],
])('the turns decide between the job and its challenger: %s by %s', (verdict, speedUp, T) => {
  // Taken apart, each time says the opposite.
  const finalists = [{ params: { T: 2 }, medianNs: T === 2 ? 2e3 : 500 }];
  const entries = [{ baselineNs: 1e3 }, { finalists, turns: { verdict, speedUp } }];
  expect(ranking(entries, { T: 1 }).best.params).toEqual({ T });
});

test('the runner-up is measured at length before the job is called the best, unless it is far behind', () => {
  const own = [{ params: { T: 1 }, medianNs: 100, lowNs: 99, highNs: 101, samples: 50 }];
  const next = (ns) =>
    ranking([trial(1, 100), trial(2, ns), trial(3, ns + 1)], { T: 1 }).contenders(own);
  expect(next(200)).toMatchObject([{ params: { T: 2 } }]);
  expect(next(900)).toEqual([]);
});
