import type { Axis } from '../../shared/tune/model';
import type { Row } from '../../shared/tune/rows';
import { timed } from './rows';

export interface HeatCell {
  readonly x: number;
  readonly y: number;
  /** The fastest trial with these two values, or one that failed if all did. */
  readonly row: Row;
}

/** With no `down`, there is one line of cells. */
export function heatCells(rows: readonly Row[], across: Axis, down?: Axis): HeatCell[] {
  const cells = new Map<string, HeatCell>();
  for (const row of rows) {
    const [x, y] = [across, down].map(
      (axis) => axis?.values.indexOf(row.params[axis.name]!) ?? 0,
    ) as [number, number];
    const held = cells.get(`${x} ${y}`)?.row;
    if (!held || (row.medianNs ?? Infinity) < (held.medianNs ?? Infinity))
      cells.set(`${x} ${y}`, { x, y, row });
  }
  return [...cells.values()];
}

/** The axes that vary, first the one whose values differ most in the best time that they reach. */
export function byInfluence(rows: readonly Row[], axes: readonly Axis[]): Axis[] {
  const correct = timed(rows);
  function influence(axis: Axis): number {
    const bests = heatCells(correct, axis).map(({ row }) => Math.max(1, row.medianNs!));
    return bests.length ? Math.max(...bests) / Math.min(...bests) : 1;
  }
  const varying = axes.filter(({ values }) => values.length > 1);
  return (varying.length ? varying : axes)
    .map((axis) => ({ axis, weight: influence(axis) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ axis }) => axis);
}
