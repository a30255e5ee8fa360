import { ChartNoAxesGantt } from 'lucide-react';
import { useRun } from '../run/store';
import { Banner } from '../ui/Banner';
import { EmptyState } from '../ui/EmptyState';
import { CommandsTable } from './CommandsTable';
import { RULER_HEIGHT } from './scene';
import { useTimeline } from './store';
import { TimelineCanvas } from './TimelineCanvas';
import { TimelineToolbar } from './TimelineToolbar';
import './timeline.css';

export function TimelinePanel() {
  const layout = useTimeline((state) => state.layout);
  const hasRun = useRun((state) => state.report !== undefined);
  if (!layout)
    return (
      <EmptyState icon={ChartNoAxesGantt} title={hasRun ? 'No timeline' : 'No timeline yet'}>
        {hasRun
          ? 'The last run ended before any command finished.'
          : 'Press Run to see what the device does, and when.'}
      </EmptyState>
    );
  return (
    <>
      <TimelineToolbar layout={layout} />
      {layout.trace.clock === 'host' && (
        <Banner>
          Host times: this driver's timestamps are unusable, so durations include its overhead.
        </Banner>
      )}
      <div className="timeline">
        <div className="timeline-split">
          <div
            className="timeline-tracks"
            style={{ '--tracks-height': `${RULER_HEIGHT + layout.height}px` } as object}
          >
            <TimelineCanvas layout={layout} />
          </div>
          <CommandsTable layout={layout} />
        </div>
      </div>
    </>
  );
}
