import { Maximize2, ZoomIn, ZoomOut } from 'lucide-react';
import { useMemo } from 'react';
import { formatDuration } from '../../shared/format';
import type { TraceLayout } from '../../shared/trace/layout';
import { formatInstant } from '../../shared/trace/ruler';
import { spanOf } from '../../shared/trace/viewport';
import { IconButton } from '../ui/Button';
import { Toolbar } from '../ui/Toolbar';
import { WAIT_OPACITY } from './draw';
import { KEY_HELP, ZOOM_STEP } from './keys';
import { KINDS, kindsIn, swatchStyle } from './kinds';
import { fit, useTimeline, zoomBy } from './store';

const PHASES = [
  ['Queued', WAIT_OPACITY.queued, 'Enqueued, and not yet sent to the device'],
  ['Submitted', WAIT_OPACITY.submitted, 'Sent, and not yet running. Some drivers compile here.'],
] as const;

function Legend({ layout }: { layout: TraceLayout }) {
  const kinds = useMemo(() => kindsIn(layout.trace.commands), [layout]);
  return (
    <div className="timeline-legend">
      {kinds.map((kind) => (
        <span key={kind}>
          <span className="swatch" style={swatchStyle(kind)} />
          {KINDS[kind].title}
        </span>
      ))}
      {PHASES.map(([title, opacity, meaning]) => (
        <span key={title} title={meaning}>
          <span className="swatch wait" style={{ opacity: opacity * 1.5 }} />
          {title}
        </span>
      ))}
    </div>
  );
}

/** The whole run's length, or the part of it in view. */
function ViewRange({ layout: { extent } }: { layout: TraceLayout }) {
  const view = useTimeline((state) => state.view);
  const [from, to] = [Math.max(view.from, extent.from), Math.min(view.to, extent.to)];
  const instant = (time: number) => formatInstant(time, spanOf(view) / 20, to);
  const whole = from === extent.from && to === extent.to;
  return (
    <span className="timeline-range" role="note" aria-label="Time in view" title={KEY_HELP}>
      {whole
        ? `${formatDuration(spanOf(extent))} in all`
        : `${instant(from)} to ${instant(Math.max(from, to))}`}
    </span>
  );
}

export function TimelineToolbar({ layout }: { layout: TraceLayout }) {
  return (
    <Toolbar label="Timeline view">
      <Legend layout={layout} />
      <ViewRange layout={layout} />
      <div className="timeline-buttons">
        <IconButton
          icon={ZoomOut}
          label="Zoom out"
          title="Zoom out (S)"
          onClick={() => zoomBy(1 / ZOOM_STEP)}
        />
        <IconButton
          icon={ZoomIn}
          label="Zoom in"
          title="Zoom in (W)"
          onClick={() => zoomBy(ZOOM_STEP)}
        />
        <IconButton icon={Maximize2} label="Fit" title="Fit everything (0)" onClick={fit} />
      </div>
    </Toolbar>
  );
}
