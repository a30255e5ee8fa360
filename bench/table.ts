import { formatNumber } from '../shared/format';
import type { Row } from './suite';

const judged = ({ figure, baseline }: Row): number => figure / (baseline?.figure ?? 1);

export const isMet = (row: Row): boolean =>
  (row.atMost === undefined || judged(row) <= row.atMost) &&
  (row.atLeast === undefined || judged(row) >= row.atLeast);

function cellsOf(row: Row): string[] {
  const { name, figure, unit, baseline, atMost, atLeast } = row;
  const limit = atMost !== undefined ? `≤ ${atMost}` : atLeast !== undefined && `≥ ${atLeast}`;
  return [
    name,
    `${formatNumber(figure)} ${unit}`,
    baseline ? `${formatNumber(baseline.figure)} ${unit} (${baseline.name})` : '',
    baseline ? `${formatNumber(judged(row))}×` : '',
    limit ? limit + (baseline ? '×' : ` ${unit}`) : '',
    limit ? (isMet(row) ? 'met' : 'MISSED') : '',
  ];
}

export function formatTable(rows: readonly Row[]): string {
  const header = ['Benchmark', 'Figure', 'Baseline', 'Ratio', 'Target', ''];
  const lines = [header, ...rows.map(cellsOf)];
  const widths = header.map((_, i) => Math.max(...lines.map((cells) => cells[i]!.length)));
  const pad = (cell: string, i: number) => cell.padEnd(widths[i]!);
  return lines.map((cells) => cells.map(pad).join('  ').trimEnd()).join('\n');
}
