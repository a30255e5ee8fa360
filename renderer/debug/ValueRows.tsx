import {
  ChevronDown,
  ChevronRight,
  Grid3x3,
  History,
  Table2,
  TriangleAlert,
  X,
} from 'lucide-react';
import { PARTS_SHOWN, type Row } from '../../shared/debug/view';
import { formatCount } from '../../shared/format';
import { IconButton } from '../ui/Button';
import { currentLine, showAcross, watchOverLaunch } from './actions';
import { change, go, toRecordedJob, useDebug } from './store';

/** With no `first` part, it closes. */
function openRow(expression: string, first?: number): void {
  const others = Object.entries(useDebug.getState().open).filter(([key]) => key !== expression);
  void change({
    open: Object.fromEntries(first === undefined ? others : [...others, [expression, first]]),
  });
}

function Pager({ row: { expression, count = 0 } }: { row: Row }) {
  const first = useDebug(({ open }) => (open[expression]! < count ? open[expression]! : 0));
  const last = Math.min(first + PARTS_SHOWN, count);
  return (
    <li className="debug-pager muted">
      <button
        type="button"
        className="link"
        disabled={!first}
        onClick={() => openRow(expression, Math.max(0, first - PARTS_SHOWN))}
      >
        Earlier
      </button>
      {formatCount(first)} to {formatCount(last - 1)} of {formatCount(count)}
      <button
        type="button"
        className="link"
        disabled={last === count}
        onClick={() => openRow(expression, last)}
      >
        Later
      </button>
    </li>
  );
}

function Actions({
  row: { expression, stored, lacking },
  onRemove,
}: {
  row: Row;
  onRemove?: () => void;
}) {
  return (
    <span className="debug-actions">
      {stored && (
        <IconButton
          icon={History}
          label={`Go to where ${expression} was set`}
          onClick={() => void go({ kind: 'origin', expression })}
        />
      )}
      {lacking !== 'error' && (
        <>
          <IconButton
            icon={Grid3x3}
            label={`Show ${expression} across the work-group`}
            onClick={() => void showAcross(expression)}
          />
          <IconButton
            icon={Table2}
            label={`Watch ${expression} over the whole launch`}
            onClick={() => (toRecordedJob(), void watchOverLaunch(currentLine()!, expression))}
          />
        </>
      )}
      {onRemove && <IconButton icon={X} label={`Remove ${expression}`} onClick={onRemove} />}
    </span>
  );
}

export function ValueRow({ row, onRemove }: { row: Row; onRemove?: () => void }) {
  const { name, expression, type, text, lacking, doubt, changed, count = 0, parts } = row;
  const Chevron = parts ? ChevronDown : ChevronRight;
  return (
    <li aria-label={expression}>
      <div className="debug-row">
        {count ? (
          <button
            type="button"
            className="debug-name"
            aria-expanded={!!parts}
            onClick={() => openRow(expression, parts ? undefined : 0)}
          >
            <Chevron size={12} aria-hidden />
            {name}
          </button>
        ) : (
          <span className="debug-name">{name}</span>
        )}
        <output
          className={`debug-value ${lacking ?? ''} ${changed ? 'changed' : ''}`}
          aria-live="off"
          title={text}
        >
          {text}
        </output>
        {doubt && (
          <span className="debug-doubt" role="img" aria-label={doubt} title={doubt}>
            <TriangleAlert size={12} aria-hidden />
          </span>
        )}
        <span className="debug-type" title={type}>
          {type}
        </span>
        <Actions {...{ row, onRemove }} />
      </div>
      {parts && (
        <ul>
          {count > PARTS_SHOWN && <Pager row={row} />}
          {parts.map((part) => (
            <ValueRow key={part.name} row={part} />
          ))}
        </ul>
      )}
    </li>
  );
}
