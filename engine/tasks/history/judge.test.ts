import { expect, test } from 'vitest';
import { diffVersions } from '../../../shared/history/diff';
import { compareEntries, referenceOf } from '../../../shared/history/judge';
import { changedParams, trendOf, versionsOn } from '../../../shared/history/log';
import { timingOf } from '../../worker/sampling/timing';

const device = { name: 'A', platform: 'P', types: ['gpu'] };

function bench(id, ns, more = {}) {
  const total = timingOf(Array(20).fill(ns));
  return {
    id,
    kind: 'bench',
    device,
    digest: `${ns}`,
    overrides: [],
    measurement: { total, kernels: [] },
    ...more,
  };
}

test('an entry is held against the baseline, or else the last one like it', () => {
  const entries = [
    bench(6, 1),
    { id: 5, kind: 'run', device },
    bench(4, 1, { failure: 'Wrong.' }),
    bench(3, 1, { device: { ...device, name: 'B' } }),
    bench(2, 1),
    bench(1, 1),
  ];
  const references = (pinned) => entries.map((e) => referenceOf({ entries, pinned }, e)?.id);
  expect(references()).toEqual([2, 4, 2, 2, 1, undefined]);
  expect(references(2)).toEqual([2, 2, 2, 2, undefined, 2]);
});

test('only a right result with many samples is called faster', () => {
  const verdict = (after) => compareEntries(bench(1, 2e6), after)?.total.verdict;
  expect(verdict(bench(2, 1e6))).toBe('faster');
  expect(verdict({ id: 2, kind: 'run', device, digest: '', kernelNs: 1e6 })).toBe('unclear');
  expect(verdict(bench(2, 1e6, { failure: 'Wrong.' }))).toBeUndefined();
});

test.each([
  [
    'a tile that sizes only partial sums',
    { params: { N: 800, TILE: 16 }, elements: { x: 800, sums: 50 } },
    {},
    'faster',
    undefined,
  ],
  ['a scratch buffer less', { elements: { x: 800 } }, {}, 'faster', undefined],
  [
    'fewer passes',
    {},
    { launches: 1 },
    'faster',
    /"flops" went from 400 to 100; launches went from 4 to 1/,
  ],
  [
    'a smaller buffer',
    { elements: { x: 100, sums: 25 } },
    {},
    'incomparable',
    /x had 800 elements and has 100/,
  ],
  [
    'other counts, with no lengths',
    { params: { N: 100 }, elements: undefined },
    { flops: 12 },
    'incomparable',
    /"flops"/,
  ],
  ['a cold cache', { cache: 'cold' }, {}, 'incomparable', undefined],
])('half the time with %s', (_, settings, counts, verdict, work) => {
  const entry = (ns, settings = {}, counts = {}) => {
    const { measurement, ...rest } = bench(1, ns);
    const kernels = [{ name: 'k', ...measurement.total, launches: 4, flops: 100, ...counts }];
    const usual = { params: { N: 800, TILE: 32 }, elements: { x: 800, sums: 25 }, cache: 'warm' };
    return { ...rest, measurement: { ...measurement, kernels, ...usual, ...settings } };
  };
  const { total, otherWork, differences } = compareEntries(
    entry(2e6),
    entry(1e6, settings, counts),
  );
  expect([total.verdict, otherWork]).toEqual([verdict, !!work]);
  if (work) expect(differences.at(-1)).toMatch(work);
});

test('a diff numbers its lines and marks what changed within them', () => {
  const before = { 'k.cl': 'a\nb\nc\nx = 1;\nd', 'same.h': 'p\r\nq', 'gone.h': 'g\n' };
  const after = { 'k.cl': 'a\nb\nc\nx = 250;\nd\ne\n', 'same.h': 'p\nq\n' };
  const [kernel, gone, ...others] = diffVersions(before, after);
  expect(kernel.hunks).toEqual([
    [
      { sign: ' ', number: 2, text: 'b' },
      { sign: ' ', number: 3, text: 'c' },
      { sign: '-', number: 4, text: 'x = 1;', changed: [4, 5] },
      { sign: '+', number: 4, text: 'x = 250;', changed: [4, 7] },
      { sign: ' ', number: 5, text: 'd' },
      { sign: '+', number: 6, text: 'e' },
    ],
  ]);
  expect(gone).toEqual({ path: 'gone.h', hunks: [[{ sign: '-', number: 1, text: 'g' }]] });
  expect(others).toEqual([]);
});

test('a rewritten file is named but not listed', () => {
  const text = (word) => Array.from({ length: 600 }, (_, i) => word + i).join('\n');
  expect(diffVersions({ k: text('a') }, { k: text('b') })).toEqual([{ path: 'k' }]);
});

test('the same code, measured apart, is never slower than itself', () => {
  const { total } = compareEntries(bench(1, 1e6), bench(2, 2.5e6, { digest: `${1e6}` }));
  expect([total.verdict, total.ratio]).toEqual(['unclear', 2.5]);
});

test('the log has what each entry set anew, and a trend of the comparable ones', () => {
  const sized = (id, N, more) => {
    const { measurement, ...entry } = bench(id, id, more);
    return { ...entry, measurement: { ...measurement, params: { N }, elements: { x: N } } };
  };
  const entries = [
    { ...sized(7, 8), digest: '1' },
    { id: 6, kind: 'kept' },
    { id: 5, kind: 'run', device, params: { N: 4, TILE: 2 } },
    sized(4, 8, { device: { ...device, host: 'far' } }),
    sized(3, 8, { failure: 'Wrong.' }),
    sized(2, 2),
    sized(1, 8, { name: 'first' }),
  ];
  const history = { entries };
  expect([0, 2, 6].map((i) => changedParams(history, entries[i]))).toEqual([
    ['N 4 → 8'],
    ['N 8 → 4', 'TILE = 2'],
    [],
  ]);
  expect(trendOf(history, entries[0]).map(({ entry, standing }) => [entry.id, standing])).toEqual([
    [1, 'alike'],
    [2, 'unlike'],
    [3, 'other results'],
    [7, 'alike'],
  ]);
  expect(versionsOn(history, device).map(({ id }) => id)).toEqual([1, 2]);
});
