import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { clamp } from '../../shared/trace/viewport';
import type { RowRange } from './pages';
import { useRowScroll, type RowTarget, type ScrollLink } from './useRowScroll';
import { useSize } from './useSize';
import './VirtualTable.css';

export interface Column {
  readonly title: string;
  /** In characters. */
  readonly width: number;
  /** Takes a share of the room that is left over. */
  readonly grow?: boolean;
  /** Left out, the last first, where the table would otherwise scroll sideways. */
  readonly optional?: boolean;
  readonly className?: string;
  /** Makes the title a button. `order` is set if the rows are sorted by this column. */
  readonly sort?: { readonly order?: 'ascending' | 'descending'; toggle(): void };
  /** The cell's text; nothing while it is on its way. */
  text(row: number): string | undefined;
  /** A class for one cell. */
  tone?(row: number): string;
  /** Drawn before the text. */
  icon?(row: number): ReactNode;
}

interface Props {
  readonly label: string;
  readonly columns: readonly Column[];
  readonly rowCount: number;
  /** Scrolled into view whenever it is a new object. */
  readonly selection?: RowTarget;
  readonly onSelect: (row: number) => void;
  /** Called for Enter and for a double click. */
  readonly onActivate?: (row: number) => void;
  readonly scrollLink?: ScrollLink;
  /** Marked as if the pointer were over it. */
  readonly pointed?: number;
  readonly onPoint?: (row: number | undefined) => void;
  readonly onRowsShown?: (rows: RowRange) => void;
}

const EXTRA_ROWS = 8;

function trackOf({ width, grow }: Column): string {
  const least = `calc(${width}ch + 2 * var(--cell-padding) + 1px)`;
  return grow ? `minmax(${least}, 1fr)` : least;
}

/** A cell's padding and border, in pixels. */
const CELL_EDGES = 15;
const RULER_DIGITS = 100;

const widthOf = (columns: readonly Column[], digit: number) =>
  columns.reduce((sum, { width }) => sum + width * digit + CELL_EDGES, 0);

function columnsThatFit(all: readonly Column[], room: number, digit: number): readonly Column[] {
  const last = all.map(({ optional }) => !!optional).lastIndexOf(true);
  if (widthOf(all, digit) <= room || last < 0) return all;
  return columnsThatFit(
    all.filter((_, i) => i !== last),
    room,
    digit,
  );
}

/** A table of any length, of which only the rows in view exist. */
export function VirtualTable(props: Props) {
  const { label, rowCount, selection, onSelect, onActivate, onRowsShown, pointed, onPoint } = props;
  const ref = useRef<HTMLDivElement>(null);
  const ruler = useRef<HTMLDivElement>(null);
  const digit = useSize(ruler).width / RULER_DIGITS;
  const room = useSize(ref).width;
  const columns = columnsThatFit(props.columns, room, digit);
  const { onScroll, height, scrollHeight, first, hidden, pageRows } = useRowScroll(
    ref,
    rowCount,
    selection,
    props.scrollLink,
  );
  const count = Math.min(pageRows + EXTRA_ROWS, rowCount - first);
  useEffect(() => onRowsShown?.({ first, count }), [onRowsShown, first, count]);

  const selected = selection && selection.row < rowCount ? selection.row : undefined;
  const textsOf = (row: number) => props.columns.map((column) => column.text(row) ?? '');

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget) return;
    if (event.key === 'Enter' && selected !== undefined) return onActivate?.(selected);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: pageRows, PageUp: -pageRows }[event.key];
    const row = step
      ? selected === undefined
        ? first
        : selected + step
      : { Home: 0, End: rowCount - 1 }[event.key];
    if (row === undefined) return;
    event.preventDefault();
    onSelect(clamp(row, 0, rowCount - 1));
  }

  return (
    <div className={`virtual-table ${widthOf(columns, digit) > room ? 'too-wide' : ''}`}>
      <div
        ref={ref}
        className="virtual-table-scroller"
        role="table"
        aria-label={label}
        aria-rowcount={rowCount + 1}
        tabIndex={0}
        onScroll={onScroll}
        onKeyDown={onKeyDown}
        onPointerLeave={onPoint && (() => onPoint(undefined))}
        onCopy={(event) => {
          if (selected === undefined || getSelection()?.toString()) return;
          event.preventDefault();
          event.clipboardData.setData('text/plain', textsOf(selected).join('\t'));
        }}
      >
        <div className="virtual-table-extent" style={{ height: scrollHeight }}>
          <div
            className="virtual-table-window"
            style={{ height, '--columns': columns.map(trackOf).join(' ') } as object}
          >
            <div role="row" aria-rowindex={1} className="virtual-table-head">
              {columns.map(({ title, className, sort }, i) => (
                <div key={i} role="columnheader" className={className} aria-sort={sort?.order}>
                  {sort ? (
                    <button type="button" onClick={sort.toggle}>
                      {title}
                    </button>
                  ) : (
                    title
                  )}
                </div>
              ))}
            </div>
            <div role="rowgroup" style={{ marginTop: -hidden }}>
              {Array.from({ length: count }, (_, i) => first + i).map((row) => (
                <div
                  key={row}
                  role="row"
                  aria-rowindex={row + 2}
                  aria-selected={row === selected}
                  data-pointed={row === pointed || undefined}
                  onPointerEnter={onPoint && (() => onPoint(row))}
                  onClick={() => onSelect(row)}
                  onDoubleClick={() => onActivate?.(row)}
                >
                  {columns.map((column, i) => (
                    <div
                      key={i}
                      role="cell"
                      title={column.grow ? column.text(row) : undefined}
                      className={[column.className, column.tone?.(row)].join(' ')}
                    >
                      {column.icon?.(row)}
                      {column.text(row)}
                    </div>
                  ))}
                </div>
              ))}
            </div>
          </div>
        </div>
      </div>
      <div className="virtual-table-speech" aria-hidden>
        <div ref={ruler} style={{ width: `${RULER_DIGITS}ch` }} />
      </div>
      <div className="virtual-table-speech" aria-live="polite">
        {selected !== undefined && textsOf(selected).join(', ')}
      </div>
    </div>
  );
}
