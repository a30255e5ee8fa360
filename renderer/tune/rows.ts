import { OUTCOMES } from '../../shared/tune/model';
import { FIGURES, type Row } from '../../shared/tune/rows';

const OUTCOME_ORDER = Object.keys(OUTCOMES);

const KEYS = {
  order: (row: Row) => row.order,
  time: (row: Row) => row.medianNs,
  runs: (row: Row) => row.runs,
  rate: FIGURES.rate.value,
  spread: FIGURES.spread.value,
  registers: FIGURES.registers.value,
  local: FIGURES.local.value,
  outcome: (row: Row) => OUTCOME_ORDER.indexOf(row.outcome),
};

export interface Sorting {
  /** A number stands for that axis of the space. */
  readonly by: keyof typeof KEYS | number;
  readonly descending?: boolean;
}

/** Trials with no time come last either way, and equals are ordered by their time. */
export function sortRows(
  rows: readonly Row[],
  { by, descending }: Sorting,
  axes: readonly { name: string }[],
): Row[] {
  const keyOf = typeof by === 'number' ? (row: Row) => row.params[axes[by]?.name ?? ''] : KEYS[by];
  const compare = (a: number | undefined, b: number | undefined, sign = 1) =>
    a === undefined || b === undefined
      ? Number(a === undefined) - Number(b === undefined)
      : sign * (a - b);
  return [...rows].sort(
    (a, b) => compare(keyOf(a), keyOf(b), descending ? -1 : 1) || compare(a.medianNs, b.medianNs),
  );
}

export type Timed = Row & { readonly medianNs: number };

export const timed = (rows: readonly Row[]): Timed[] =>
  rows.filter((row): row is Timed => row.medianNs !== undefined);

/** The trials that were faster than all before them. */
export function records(rows: readonly Row[]): Timed[] {
  let fastest = Infinity;
  return timed(rows).filter(({ medianNs }) => medianNs < fastest && (fastest = medianNs) >= 0);
}

/** The least and the greatest time, both above zero so that they suit a logarithmic scale. */
export function timeRange(rows: readonly Row[]): [number, number] {
  const times = timed(rows).map(({ medianNs }) => Math.max(1, medianNs));
  if (!times.length) return [1, 1];
  return [times.reduce((a, b) => Math.min(a, b)), times.reduce((a, b) => Math.max(a, b))];
}

/** 1 for the fastest time and 0 for the slowest, by ratio. */
export const speedOf = (ns: number, [least, most]: readonly [number, number]): number =>
  most > least ? Math.log(most / Math.max(1, ns)) / Math.log(most / least) : 1;
