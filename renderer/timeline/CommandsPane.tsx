import { X, ZoomIn } from 'lucide-react';
import type { TraceLayout } from '../../shared/trace/layout';
import type { TimeRange } from '../../shared/trace/viewport';
import { IconButton } from '../ui/Button';
import { Spinner } from '../ui/Spinner';
import { useBackground } from './background';
import { CommandsTable } from './CommandsTable';
import { GapsTable } from './GapsTable';
import { GroupsTable } from './GroupsTable';
import { passingCommands, rangeTotals } from './listing';
import { PairTable } from './PairTable';
import { selectRange } from './selection';
import { secondOf, useTimeline } from './store';
import { zoomTo } from './view';

interface TotalsProps {
  readonly layout: TraceLayout;
  readonly range: TimeRange;
  readonly events: Uint32Array;
}

function RangeTotals({ layout, range, events }: TotalsProps) {
  const text = rangeTotals(layout, range, events);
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

/** What the search and the range leave: commands one by one or summed, or the gaps between them. */
export function CommandsPane({ layout, compact }: { layout: TraceLayout; compact: boolean }) {
  const working = useBackground().pending > 0;
  const query = useTimeline((state) => state.query);
  const range = useTimeline((state) => state.range);
  const listing = useTimeline((state) => state.listing);
  const second = useTimeline(secondOf);
  const passing = passingCommands(layout, query, range);

  function table() {
    if (listing === 'gaps') return <GapsTable layout={layout} />;
    if (!passing) return null;
    if (listing === 'totals' && second) return <PairTable {...{ layout, passing, second }} />;
    if (!passing.length)
      return (
        <p className="timeline-pane muted">
          No command {query.trim() ? `matches "${query.trim()}"` : 'runs'}
          {range && ' in this range'}.
        </p>
      );
    if (listing === 'totals') return <GroupsTable {...{ layout, passing }} />;
    return <CommandsTable {...{ layout, passing, compact }} />;
  }
  return (
    <div className="timeline-listing" aria-busy={working}>
      {range && passing && <RangeTotals {...{ layout, range }} events={passing} />}
      {table()}
      {working && (
        <span className="timeline-working floating" role="status">
          <Spinner /> Working…
        </span>
      )}
    </div>
  );
}
