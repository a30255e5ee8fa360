import { Bug, Grid3x3, List } from 'lucide-react';
import { useRef, useState, type KeyboardEvent } from 'react';
import { itemText } from '../../shared/debug/model';
import type { GroupCell } from '../../shared/debug/view';
import { formatCount, formatNumber } from '../../shared/format';
import { COLOUR_MAPS, colourAt, FLAW_COLOUR } from '../../shared/results/colours';
import { TaskButton } from '../tasks/TaskButton';
import { IconButton } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { CommitInput } from '../ui/Field';
import { Toolbar } from '../ui/Toolbar';
import { useSize } from '../ui/useSize';
import { change, go, useDebug, useRecording } from './store';
import './debug.css';

/** In pixels. */
const CELL = { character: 6.7, textHeight: 13, least: 6, tallest: 28 };
const ABSENT = { elsewhere: 'not at this place', cut: 'not recorded this far' };

interface Props {
  readonly cells: readonly GroupCell[];
  readonly chosen: number;
}

const textOf = ({ state, text }: GroupCell) =>
  state === 'here' ? (text ?? 'at this place') : ABSENT[state];

const choose = (cell: GroupCell | undefined) => cell && void go({ kind: 'item', id: [...cell.id] });

function rangeOf(cells: readonly GroupCell[]): [least: number, most: number] {
  const finite = cells.flatMap(({ number = NaN }) => (Number.isFinite(number) ? number : []));
  return [Math.min(...finite), Math.max(...finite)];
}

function coloursOf({ number }: GroupCell, [least, most]: readonly [number, number]) {
  if (number === undefined) return undefined;
  if (!Number.isFinite(number)) return { background: FLAW_COLOUR, color: '#000' };
  const share = most > least ? (number / 2 - least / 2) / (most / 2 - least / 2) : 0.3;
  return {
    background: `rgb(${colourAt(COLOUR_MAPS.viridis, share)})`,
    color: share > 0.435 ? '#000' : '#fff',
  };
}

/** A group of one dimension is folded into rows. */
function HeatMap({
  cells,
  chosen,
  local,
  onPoint,
}: Props & { local: readonly number[]; onPoint: (item?: number) => void }) {
  const area = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(area);
  const folded = Math.min(cells.length, cells.length > 256 ? 32 : cells.length > 64 ? 16 : 8);
  const columns = local[0]! < cells.length ? local[0]! : folded;
  const rowHeight = Math.max(
    CELL.least,
    Math.min(CELL.tallest, Math.floor(height / Math.ceil(cells.length / columns))),
  );
  const longest = Math.max(
    ...cells.map(({ text = '', number }) => (number === undefined ? 0 : text.length)),
  );
  const showsText = rowHeight >= CELL.textHeight && longest * CELL.character < width / columns - 2;
  const range = rangeOf(cells);

  function onKeyDown(event: KeyboardEvent) {
    const distance = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[
      event.key
    ];
    if (!distance) return;
    event.preventDefault();
    choose(cells[chosen + distance]);
  }
  return (
    <div
      ref={area}
      className="debug-heat"
      role="listbox"
      aria-label="Work-items"
      aria-activedescendant={`debug-cell-${chosen}`}
      tabIndex={0}
      style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`, gridAutoRows: rowHeight }}
      onKeyDown={onKeyDown}
      onPointerLeave={() => onPoint()}
    >
      {cells.map((cell, item) => (
        <div
          key={item}
          id={`debug-cell-${item}`}
          role="option"
          aria-selected={item === chosen}
          aria-label={`${itemText(cell.id)}: ${textOf(cell)}`}
          className={`${cell.state} ${cell.text && cell.number === undefined ? 'plain' : ''}`}
          style={coloursOf(cell, range)}
          onPointerEnter={() => onPoint(item)}
          onClick={() => choose(cell)}
        >
          {showsText && cell.number !== undefined && cell.text}
        </div>
      ))}
    </div>
  );
}

function Table({ cells, chosen }: Props) {
  return (
    <ul className="debug-items" aria-label="Work-items">
      {cells.map((cell, item) => (
        <li key={item}>
          <button
            type="button"
            className="debug-row"
            aria-current={item === chosen}
            onClick={() => choose(cell)}
          >
            <span className="debug-name">{itemText(cell.id)}</span>
            <span className={`debug-value ${cell.state === 'here' ? '' : 'unset'}`}>
              {textOf(cell)}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** One expression in every work-item of the group, at the place on show. */
export function GroupPanel() {
  const { view, across } = useDebug();
  const local = useRecording(({ report }) => report?.recording?.local);
  const [asTable, setAsTable] = useState(false);
  const [pointed, setPointed] = useState<number>();
  if (!view || !local) {
    return (
      <EmptyState icon={Bug} title="Not debugging">
        <p>
          Set a breakpoint left of a line's number, and see a variable in every work-item of a
          group.
        </p>
        <TaskButton command="debug.start" icon={Bug}>
          Start debugging
        </TaskButton>
      </EmptyState>
    );
  }
  const { cells = [], problem } = view.group ?? {};
  const props = { cells, chosen: view.at.item };
  const here = cells.filter(({ state }) => state === 'here').length;
  const unknown = cells.filter(({ state }) => state === 'cut').length;
  const [least, most] = rangeOf(cells);
  const shown = cells[pointed ?? view.at.item];
  return (
    <>
      <Toolbar label="Work-group">
        <CommitInput
          className="mono spacer"
          aria-label="Expression across the work-group"
          placeholder="An expression, for every work-item"
          list="debug-names"
          value={across}
          onCommit={(text) => void change({ across: text.trim() })}
        />
        <datalist id="debug-names">
          {[...view.variables, ...view.watches].map(({ expression }, i) => (
            <option key={i} value={expression} />
          ))}
        </datalist>
        <IconButton
          icon={Grid3x3}
          label="Heat map"
          aria-pressed={!asTable}
          onClick={() => setAsTable(false)}
        />
        <IconButton
          icon={List}
          label="Table"
          aria-pressed={asTable}
          onClick={() => setAsTable(true)}
        />
      </Toolbar>
      {cells.length > 0 &&
        (asTable ? (
          <Table {...props} />
        ) : (
          <HeatMap {...props} local={local} onPoint={setPointed} />
        ))}
      <div className="debug-footer">
        <span className="spacer ellipsis">
          {problem ?? (shown && `${itemText(shown.id)}: ${textOf(shown)}`)}
        </span>
        {least < most && !asTable && (
          <span className="debug-legend">
            {formatNumber(least)}
            <i style={{ background: `linear-gradient(to right, ${COLOUR_MAPS.viridis})` }} />
            {formatNumber(most)}
          </span>
        )}
        <span role="status" aria-label="Work-items here">
          {formatCount(here)} of {formatCount(cells.length)} here
          {unknown > 0 && `, ${formatCount(unknown)} not known`}
        </span>
      </div>
    </>
  );
}
