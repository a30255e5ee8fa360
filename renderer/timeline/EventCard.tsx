import { useLayoutEffect, useRef } from 'react';
import { createPortal } from 'react-dom';
import { plural } from '../../shared/format';
import type { TraceEvent } from '../../shared/trace/columns';
import { EventFigures, EventTitle } from './EventFacts';
import type { Point } from './useGestures';

const POINTER_GAP = 14;

interface Props {
  readonly event: TraceEvent;
  /** How many more events share its bar. */
  readonly others: number;
  /** The pointer, in the window. */
  readonly at: Point;
}

/** The details of the event under the pointer. It stands above it, to leave the tracks in view. */
export function EventCard({ event, others, at }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { offsetWidth, offsetHeight, style } = ref.current!;
    const above = at.y - POINTER_GAP - offsetHeight;
    style.left = `${Math.max(0, Math.min(at.x + POINTER_GAP, innerWidth - offsetWidth - 4))}px`;
    style.top = `${above < 0 ? at.y + POINTER_GAP : above}px`;
  });
  return createPortal(
    <div ref={ref} className="event-card" role="tooltip">
      <EventTitle event={event} />
      <div className="event-lists">
        <EventFigures event={event} />
      </div>
      {others > 0 && (
        <div className="muted">Zoom in to see {plural(others, 'more command')} here.</div>
      )}
    </div>,
    document.body,
  );
}
