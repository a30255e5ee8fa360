import { expect, test } from 'vitest';
import { formatBudget, parseBudget } from '../../shared/tune/budget';
import { rowsOf } from '../../shared/tune/rows';
import { byInfluence, heatCells } from './heat';
import { records, sortRows } from './rows';

const axes = [
  { name: 'A', values: [1, 2] },
  { name: 'B', values: [8, 16] },
  { name: 'C', values: [0] },
];
const trial = (A, B, medianNs?) => ({
  params: { A, B, C: 0 },
  outcome: medianNs ? ('ok' as const) : ('crash' as const),
  medianNs,
  atMs: 0,
});
const results = [trial(1, 8, 90), trial(2, 8), trial(1, 16, 10), trial(2, 16, 11)];
const final = { params: results[2].params, medianNs: 12, lowNs: 11, highNs: 13, samples: 50 };
const rows = rowsOf({ results, finalists: [final], best: { ...final, edits: [] } });
const orders = (list) => list.map(({ order }) => order);

test('a finalist shows its longer measurement', () => {
  expect(rows.filter(({ best }) => best)).toMatchObject([{ order: 2, medianNs: 12, runs: 50 }]);
  expect(orders(records(rows))).toEqual([0, 2, 3]);
});

test.each([
  [{ by: 'time' }, [3, 2, 0, 1]],
  [{ by: 'time', descending: true }, [0, 2, 3, 1]],
  [{ by: 0, descending: true }, [3, 1, 2, 0]],
  [{ by: 'outcome', descending: true }, [1, 3, 2, 0]],
] as const)('sorting by %j', (sorting, expected) => {
  expect(orders(sortRows(rows, sorting, axes))).toEqual(expected);
});

test('a heat map has the best of each cell, on the axes that matter most', () => {
  expect(heatCells(rows, axes[0]).map(({ x, row }) => [x, row.order])).toEqual([
    [0, 2],
    [1, 3],
  ]);
  expect(heatCells(rows, axes[0], axes[1])[1]).toMatchObject({
    x: 1,
    y: 0,
    row: { outcome: 'crash' },
  });
  expect(byInfluence(rows, axes).map(({ name }) => name)).toEqual(['B', 'A']);
});

test('a budget is trials or a time', () => {
  const given = ['', '1,500', '20 Trials', '90s', '1.5 min', '120 min', '.5 s'];
  expect(given.map((text) => formatBudget(parseBudget(text)))).toEqual([
    '',
    '1,500 trials',
    '20 trials',
    '90 s',
    '90 s',
    '2 h',
    '0.5 s',
  ]);
  for (const text of ['0', '2.5', '1,5', '-1 s', '999 h', '200000', 'soon'])
    expect(() => parseBudget(text)).toThrow('A budget is');
});
