import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseBaseline, printBaseline } from '../shared/bench/baseline';
import { driftOf } from '../shared/statistics/verdict';
import { findRegressions } from './regression';

const time = (medianNs, spread = 0.002) => ({
  medianNs,
  samples: 100,
  minNs: medianNs * (1 - spread),
  intervalNs: [medianNs * (1 - spread), medianNs * (1 + spread)],
});

/** Each kernel is `[the time of a launch, launches, spread]`. */
function measured(kernels, more = {}) {
  const all = Object.entries(kernels).map(([name, [ns, launches = 1, spread]]) => ({
    name,
    launches,
    ...time(ns, spread),
  }));
  const total = time(all.reduce((sum, k) => sum + k.medianNs * k.launches, 0));
  return { kernels: all, total, cache: 'warm', device: { name: 'A', platform: 'P' }, ...more };
}

const judge = (before, after) => findRegressions(before, after, driftOf({ types: ['gpu'] }));
const said = (before, after) =>
  judge(before, after).problems.map(({ severity, message }) => `${severity}: ${message}`);

test('a kernel that got slower fails, though the total is the same', () => {
  expect(said(measured({ a: [1e6], b: [2e6] }), measured({ a: [1.5e6], b: [1.5e6] }))).toEqual([
    'error: Slower than the baseline: a, 1.50 ms against 1.00 ms, +50.0% (+49.4% to +50.6%).',
  ]);
});

test('a new or renamed kernel is caught by the total', () => {
  const before = measured({ a: [1e6] });
  for (const after of [{ a: [1e6], b: [1e6] }, { b: [2e6] }])
    expect(said(before, measured(after))).toEqual([expect.stringMatching(/^error.*all kernels/)]);
});

test('fewer, longer launches are a gain', () => {
  const { comparison, problems } = judge(measured({ a: [1e6, 4] }), measured({ a: [3e6, 1] }));
  expect(problems).toEqual([]);
  expect(comparison.kernels[0]).toMatchObject({ verdict: 'faster', ratio: 0.75 });
});

test('the total of one kernel is not held against that of all', () => {
  const before = measured({ a: [1e6] }, { only: 'a' });
  expect(said(before, measured({ a: [1e6], b: [1e6] }))).toEqual([]);
});

test('noise that may hide a loss is a warning', () => {
  const problems = said(measured({ a: [1e6] }), measured({ a: [1e6, 1, 0.2] }));
  expect(problems).toEqual([expect.stringMatching(/^warning: Too noisy/)]);
});

test('a bare median is a budget', () => {
  const budget = parseBaseline('{ "kernels": [{ "name": "a", "medianNs": 1e6 }] }', 'b.json');
  expect(said(budget, measured({ a: [0.9e6, 3] }))).toEqual([]);
  expect(said(budget, measured({ a: [1.1e6, 3] }))).toHaveLength(1);
  expect(said(budget, measured({ b: [1] }))[0]).toMatch(/None of the baseline's kernels.*: a/);
});

test('another device or cache mode is refused, and another param is named', () => {
  const at = (more) => measured({ a: [1e6] }, more);
  expect(said(at(), at({ device: { name: 'B', platform: 'P' } }))[0]).toMatch(
    /on A \(P\), not on B/,
  );
  expect(said(at(), at({ cache: 'cold' }))[0]).toMatch(/a warm cache, not a cold/);
  const { comparison } = judge(at({ params: { N: 1, M: 5 } }), at({ params: { N: 2, M: 5 } }));
  expect(comparison.differences).toEqual(['N was 1, and is 2.']);
});

test('other data gets no verdict, and still fails if it takes longer', () => {
  const at = (N) => measured({ a: [N * 100] }, { params: { N }, elements: { x: N } });
  const { comparison, problems } = judge(at(80_000), at(10_000));
  expect(comparison).toMatchObject({
    kernels: [{ verdict: 'incomparable' }],
    total: { verdict: 'incomparable' },
    differences: [
      'N was 80000, and is 10000.',
      'The work differs: x had 80,000 elements and has 10,000.',
    ],
  });
  expect(problems).toMatchObject([
    { severity: 'warning', message: expect.stringMatching(/differs/) },
  ]);
  expect(said(at(10_000), at(80_000))).toEqual([expect.stringMatching(/^error: .*on other data/)]);
});

test('version 1 opens, and prints as it was', () => {
  const text = readFileSync('testing/fixtures/first-release/project/smooth.baseline.json', 'utf8');
  const baseline = parseBaseline(text, 'b.json');
  expect(baseline.kernels.map(({ name }) => name)).toEqual(['smooth']);
  expect(JSON.parse(printBaseline(baseline, baseline.device))).toEqual(JSON.parse(text));
});

test.each([
  ['', /b.json is damaged.*it is empty/],
  ['{"kernels": [', /damaged.*JSON/],
  ['null', /not a baseline/],
  ['{"kernels": [{"name": "a", "medianNs": "1 ms"}]}', /at kernels\[0\].medianNs/],
  ['{"version": 2}', /newer CL Workbench/],
])('refuses the baseline %j', (text, why) =>
  expect(() => parseBaseline(text, 'b.json')).toThrow(why),
);
