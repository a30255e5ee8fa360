import { useLayoutEffect, useRef, useState, type KeyboardEvent } from 'react';
import { cellOf, indexAt } from '../../../shared/results/views';
import { clamp } from '../../../shared/trace/viewport';
import { isInteger } from '../../../shared/types/scalars';
import { scrollMap } from '../../ui/scroll';
import { useRowScroll, type RowTarget } from '../../ui/useRowScroll';
import { useSize } from '../../ui/useSize';
import { SCALAR_WIDTHS } from '../columns';
import { hexWidth, laneText } from '../text';
import { usePointed, useSelection, type ViewProps } from '../tile-props';
import { useCells } from '../useCells';
import { titleOf } from '../view-state';
import { cellText } from './cellText';
import '../../ui/VirtualTable.css';

const DIGITS = 5;
/** Cells are fetched in tiles of this many each way, so that a short scroll finds them here. */
const TILE = 16;

const pixelsFor = (characters: number) => Math.ceil(characters * 7.4) + 15;
const from = (first: number, count: number) => Array.from({ length: count }, (_, i) => first + i);

function charactersFor({ shown, choice, lane, summaries }: ViewProps): number {
  const { scalar } = shown.lanes[lane]!;
  if (choice.hex && !shown.baseline) return hexWidth(scalar);
  if (!isInteger(scalar)) return DIGITS + 6;
  const summary = summaries?.of.get(lane);
  if (!summary) return SCALAR_WIDTHS[scalar];
  return Math.max(
    String(summary.min).length,
    String(summary.max).length + (shown.baseline ? 1 : 0),
  );
}

function tiled(first: number, count: number, total: number, most: number) {
  const start = first - (first % TILE);
  return [
    start,
    clamp(Math.ceil((first + count) / TILE) * TILE - start, 1, Math.min(most, total - start)),
  ] as const;
}

/** One lane as rows and columns, of which only those in view exist. */
export function Grid(viewState: ViewProps) {
  const { shown, choice, sheet, slice, choose, select, pointAt } = viewState;
  const { gridScroll } = choice;
  const pointed = usePointed(viewState, { own: false });
  const lane = shown.lanes[viewState.lane]!;
  const ref = useRef<HTMLDivElement>(null);
  const { width } = useSize(ref);
  const [target, setTarget] = useState<RowTarget>();
  const scroll = useRowScroll(ref, sheet.height, target, {
    to: gridScroll,
    onScroll: (offset) => choose({ gridScroll: { offset, column: left } }),
  });

  const gutter = pixelsFor(Math.max(2, String(sheet.height - 1).length));
  const cellWidth = pixelsFor(Math.max(charactersFor(viewState), String(sheet.width - 1).length));
  const fitting = Math.max(1, Math.floor((width - gutter) / cellWidth));
  const across = scrollMap(sheet.width * cellWidth, fitting * cellWidth);
  const [wantedLeft, setLeft] = useState(0);
  const left: number = clamp(wantedLeft, 0, Math.max(0, sheet.width - fitting));
  const knownScrollLeft = useRef(0);

  const columns = from(left, Math.min(fitting + 1, sheet.width - left));
  const rows = from(scroll.first, Math.min(scroll.pageRows + 2, sheet.height - scroll.first));
  const [x, columnCount] = tiled(left, columns.length, sheet.width, 256);
  const [y, rowCount] = tiled(scroll.first, rows.length, sheet.height, 512);
  const cellAt = useCells(viewState, { x, y, columns: columnCount, rows: rowCount });

  const selected = useSelection(viewState, (index) => {
    if (gridScroll) return;
    const cell = cellOf(index, sheet);
    choose({ slice: cell.slice });
    setTarget({ row: cell.y });
    setLeft(clamp(left, cell.x - fitting + 1, cell.x));
  });

  if (gridScroll && gridScroll.column !== wantedLeft) setLeft(gridScroll.column);
  const columnAt = (scrollLeft: number) => Math.round(across.offsetAt(scrollLeft) / cellWidth);
  useLayoutEffect(() => {
    if (columnAt(knownScrollLeft.current) === left) return;
    ref.current!.scrollTo({ left: across.scrollTopAt(left * cellWidth) });
    knownScrollLeft.current = ref.current!.scrollLeft;
  });

  function onScroll() {
    const offset = scroll.onScroll();
    const { scrollLeft, clientWidth } = ref.current!;
    if (!clientWidth || scrollLeft === knownScrollLeft.current) return;
    knownScrollLeft.current = scrollLeft;
    choose({ gridScroll: { offset, column: columnAt(scrollLeft) } });
  }

  function onKeyDown(event: KeyboardEvent) {
    const far = event.ctrlKey || event.metaKey ? Infinity : 0;
    const move = {
      ArrowLeft: [-1, 0],
      ArrowRight: [1, 0],
      ArrowUp: [0, -1],
      ArrowDown: [0, 1],
      PageUp: [0, -scroll.pageRows],
      PageDown: [0, scroll.pageRows],
      Home: [-Infinity, -far],
      End: [Infinity, far],
    }[event.key];
    if (!move) return;
    event.preventDefault();
    const cell = selected === undefined ? { x: left, y: scroll.first } : cellOf(selected, sheet);
    const row = clamp(cell.y + move[1]!, 0, sheet.height - 1);
    const column = clamp(cell.x + move[0]!, 0, sheet.width - 1);
    pointAt(undefined);
    select(Math.min(shown.buffer.length - 1, indexAt(sheet, slice, row, column)));
  }

  function renderCell(row: number, column: number) {
    const index = indexAt(sheet, slice, row, column);
    const cell = cellAt(index);
    const text = cell && cellText(cell, lane, DIGITS, choice.hex);
    return (
      <div
        key={column}
        role="gridcell"
        className={`number ${cell?.base ? (text === '0' ? 'muted' : 'differs') : ''}`}
        data-pointed={index === pointed || undefined}
        aria-colindex={column + 2}
        aria-selected={index === selected}
        onClick={() => cell && select(index)}
        onPointerEnter={() => pointAt(cell && index)}
      >
        {text}
      </div>
    );
  }

  const tracks = `${gutter}px repeat(${columns.length}, ${cellWidth}px)`;
  const extent = width + across.height - fitting * cellWidth;
  return (
    <div className="virtual-table results-grid">
      <div
        ref={ref}
        className="virtual-table-scroller"
        role="grid"
        aria-label={`Grid of ${titleOf(viewState)}`}
        aria-rowcount={sheet.height + 1}
        aria-colcount={sheet.width + 1}
        tabIndex={0}
        onScroll={onScroll}
        onKeyDown={onKeyDown}
        onPointerLeave={() => pointAt(undefined)}
        onCopy={(event) => {
          const cell = selected !== undefined && cellAt(selected);
          if (!cell || getSelection()?.toString()) return;
          event.preventDefault();
          event.clipboardData.setData('text/plain', laneText(cell.value, lane));
        }}
      >
        <div
          style={{ height: scroll.scrollHeight, width: sheet.width > fitting ? extent : undefined }}
        >
          <div
            className="virtual-table-window"
            style={{ width, height: scroll.height, '--columns': tracks } as object}
          >
            <div role="row" aria-rowindex={1} className="virtual-table-head">
              <div role="columnheader" aria-label="Row" className="row-number" />
              {columns.map((column) => (
                <div key={column} role="columnheader" className="number">
                  {column}
                </div>
              ))}
            </div>
            <div role="rowgroup" style={{ marginTop: -scroll.hidden }}>
              {rows.map((row) => (
                <div key={row} role="row" aria-rowindex={row + 2}>
                  <div role="rowheader" className="row-number">
                    {row}
                  </div>
                  {columns.map((column) => renderCell(row, column))}
                </div>
              ))}
            </div>
          </div>
        </div>
      </div>
    </div>
  );
}
