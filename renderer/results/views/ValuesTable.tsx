import { useCallback } from 'react';
import type { Lane } from '../../../shared/types/model';
import type { RowRange } from '../../ui/pages';
import { VirtualTable, type Column } from '../../ui/VirtualTable';
import { SCALAR_WIDTHS } from '../columns';
import type { ShownBuffer } from '../shown';
import {
  formatDifference,
  formatPosition,
  hexWidth,
  laneDifference,
  laneHex,
  laneText,
} from '../text';
import { usePointed, type ViewProps } from '../tile-props';
import { laneGroup, nameOf } from '../view-state';

/** A struct that holds arrays can have thousands of lanes. */
export const LANES_AT_ONCE = 64;
const DIFFERENCE_WIDTH = 12;
const BASELINE_TITLES = new Map([
  ['input', 'Input'],
  ['expected', 'Expected'],
  ['previous', 'Previous run'],
]);

/** Beside other tiles the values come first, and the line below the tile has the position. */
function positionColumns({ buffer: { shape, length } }: ShownBuffer, optional: boolean): Column[] {
  const width = Math.max(5, String(length - 1).length);
  const index: Column = { title: 'Index', width, className: 'row-number', text: String, optional };
  if (shape.length < 2) return [index];
  const text = (row: number) => formatPosition(row, shape);
  return [
    index,
    {
      title: 'Position',
      width: Math.max(8, text(length - 1).length),
      className: 'muted',
      text,
      optional,
    },
  ];
}

/** Its value and, against a baseline, that one's value and the difference. */
function laneColumns(
  { pages, baseline }: ShownBuffer,
  lane: Lane,
  optional: boolean,
  hex?: boolean,
): Column[] {
  const format = hex ? laneHex : laneText;
  const valueWidth = hex ? hexWidth(lane.scalar) : SCALAR_WIDTHS[lane.scalar];
  const column = (title: string, from = pages): Column => ({
    title,
    width: Math.max(valueWidth, title.length),
    className: 'number',
    text(row) {
      const element = from.element(row);
      return element && format(element, lane);
    },
  });
  const values = column(lane.name || 'Value');
  if (!baseline) return [values];

  function differenceAt(row: number) {
    const [element, base] = [pages.element(row), baseline!.pages.element(row)];
    return element && base && laneDifference(element, base, lane);
  }
  const title = lane.name ? `Δ ${lane.name}` : 'Difference';
  return [
    { ...values, optional },
    {
      ...column(
        `${BASELINE_TITLES.get(baseline.name) ?? baseline.name} ${lane.name}`.trim(),
        baseline.pages,
      ),
      optional,
    },
    {
      title,
      width: Math.max(Math.min(SCALAR_WIDTHS[lane.scalar] + 1, DIFFERENCE_WIDTH), title.length),
      className: 'number',
      tone: (row) => ((differenceAt(row) ?? 0) === 0 ? 'muted' : 'differs'),
      text(row) {
        const difference = differenceAt(row);
        return difference === undefined ? undefined : formatDifference(difference);
      },
    },
  ];
}

export function ValuesTable(viewState: ViewProps) {
  const { board, slot, shown, choice, several, choose, select, pointAt } = viewState;
  const pointed = usePointed(viewState, { own: false });
  // Pages arrive in the cache, which React does not watch.
  board.useTiles((state) => state.loads);
  const showRows = useCallback((rows: RowRange) => board.showRows(slot, rows), [board, slot]);
  return (
    <VirtualTable
      label={`Values of ${several ? nameOf(shown) : shown.buffer.name}`}
      columns={[
        ...positionColumns(shown, several),
        ...laneGroup(viewState, LANES_AT_ONCE).flatMap((lane) =>
          laneColumns(shown, shown.lanes[lane]!, several, choice.hex),
        ),
      ]}
      rowCount={shown.buffer.length}
      selection={choice.selection}
      scrollLink={{
        to: choice.tableScroll,
        onScroll: (offset) => choose({ tableScroll: { offset } }),
      }}
      pointed={typeof pointed === 'number' ? pointed : undefined}
      onPoint={several ? pointAt : undefined}
      onSelect={(row) => {
        pointAt(undefined);
        select(row);
      }}
      onRowsShown={showRows}
    />
  );
}
