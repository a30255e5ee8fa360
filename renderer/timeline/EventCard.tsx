import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { plural } from '../../shared/format';
import type { TraceEvent } from '../../shared/trace/columns';
import type { Point } from '../ui/gestures';
import { Tooltip } from '../ui/Tooltip';
import { EventFigures, EventTitle } from './EventFacts';

const POINTER_GAP = 14;

interface Props {
  readonly event: TraceEvent;
  /** How many more events share its bar. */
  readonly others: number;
  /** The pointer, in the window. */
  readonly at: Point;
}

export function EventCard({ event, others, at }: Props) {
  return (
    <Card at={at}>
      <EventTitle event={event} />
      <div className="event-lists">
        <EventFigures event={event} />
      </div>
      {others > 0 && (
        <div className="muted">Zoom in to see {plural(others, 'more command')} here.</div>
      )}
    </Card>
  );
}

/** The details of what is under the pointer. It stands above it, to leave the tracks in view. */
export function Card({ at, children }: { at: Point; children: ReactNode }) {
  return createPortal(
    <Tooltip
      at={{ left: at.x + POINTER_GAP, top: at.y }}
      className="event-card"
      side="top"
      align="start"
      sideOffset={POINTER_GAP}
      updatePositionStrategy="always"
    >
      {children}
    </Tooltip>,
    document.body,
  );
}
