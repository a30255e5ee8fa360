import type { Lane } from '../../../shared/types/model';
import { VirtualTable, type Column } from '../../ui/VirtualTable';
import { BASELINES } from '../choices';
import { SCALAR_WIDTHS } from '../columns';
import type { ShownBuffer } from '../shown';
import { selectElement, showRows, useResults } from '../store';
import {
  formatDifference,
  formatPosition,
  hexWidth,
  laneDifference,
  laneHex,
  laneText,
} from '../text';
import { laneGroup, type ViewProps } from '../view-state';

/** A struct that holds arrays can have thousands of lanes. */
export const LANES_AT_ONCE = 64;
const DIFFERENCE_WIDTH = 12;

function positionColumns({ buffer: { shape, length } }: ShownBuffer): Column[] {
  const width = Math.max(5, String(length - 1).length);
  const index: Column = { title: 'Index', width, className: 'row-number', text: String };
  if (shape.length < 2) return [index];
  const text = (row: number) => formatPosition(row, shape);
  return [
    index,
    { title: 'Position', width: Math.max(8, text(length - 1).length), className: 'muted', text },
  ];
}

/** Its value and, against a baseline, that one's value and the difference. */
function laneColumns({ pages, baseline }: ShownBuffer, lane: Lane, hex?: boolean): Column[] {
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
    values,
    column(`${BASELINES[baseline.name]} ${lane.name}`.trim(), baseline.pages),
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
  const { shown, choice } = viewState;
  const selection = useResults((state) => state.selection);
  // Pages arrive in the cache, which React does not watch.
  useResults((state) => state.loads);
  return (
    <VirtualTable
      label={`Values of ${shown.buffer.name}`}
      columns={[
        ...positionColumns(shown),
        ...laneGroup(viewState, LANES_AT_ONCE).flatMap((lane) =>
          laneColumns(shown, shown.lanes[lane]!, choice.hex),
        ),
      ]}
      rowCount={shown.buffer.length}
      selection={selection}
      onSelect={selectElement}
      onRowsShown={showRows}
    />
  );
}
