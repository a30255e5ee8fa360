import { X, ZoomIn } from 'lucide-react';
import { useMemo } from 'react';
import type { TraceLayout } from '../../shared/trace/layout';
import type { TimeRange } from '../../shared/trace/viewport';
import { IconButton } from '../ui/Button';
import { CommandsTable } from './CommandsTable';
import { describeRange } from './geometry/details';
import { GroupsTable } from './GroupsTable';
import { passingCommands } from './listing';
import { selectRange } from './selection';
import { useTimeline } from './store';
import { zoomTo } from './view';

interface TotalsProps {
  readonly layout: TraceLayout;
  readonly range: TimeRange;
  readonly events: Uint32Array;
}

function RangeTotals({ layout, range, events }: TotalsProps) {
  const text = useMemo(() => describeRange(layout, range, events), [layout, range, events]);
  return (
    <div className="timeline-totals">
      <span className="ellipsis spacer" role="status" aria-label="Range totals" title={text}>
        {text}
      </span>
      <IconButton icon={ZoomIn} label="Zoom to the range" onClick={() => zoomTo(range)} />
      <IconButton icon={X} label="Clear the range" onClick={() => selectRange(undefined)} />
    </div>
  );
}

/** The commands that the search and the range leave, one by one or summed. */
export function CommandsPane({ layout, compact }: { layout: TraceLayout; compact: boolean }) {
  const query = useTimeline((state) => state.query);
  const range = useTimeline((state) => state.range);
  const grouped = useTimeline((state) => state.grouped);
  const passing = passingCommands(layout, query, range);
  return (
    <div className="timeline-listing">
      {range && <RangeTotals {...{ layout, range }} events={passing} />}
      {!passing.length ? (
        <p className="timeline-pane muted">
          No command {query.trim() ? `matches "${query.trim()}"` : 'runs'}
          {range && ' in this range'}.
        </p>
      ) : grouped ? (
        <GroupsTable trace={layout.trace} passing={passing} />
      ) : (
        <CommandsTable {...{ layout, passing, compact }} />
      )}
    </div>
  );
}
