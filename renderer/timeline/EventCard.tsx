import { Fragment, useLayoutEffect, useRef } from 'react';
import { createPortal } from 'react-dom';
import { plural } from '../../shared/format';
import { commandKind } from '../../shared/opencl/command-types';
import type { TraceEvent } from '../../shared/trace/columns';
import { type Detail, figuresOf, timesOf } from '../../shared/trace/details';
import { swatchStyle } from './kinds';

export interface Point {
  readonly x: number;
  readonly y: number;
}

const POINTER_GAP = 14;

function Details({ details }: { details: readonly Detail[] }) {
  return (
    <dl>
      {details.map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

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
      <div className="ellipsis">
        <span className="swatch" style={swatchStyle(commandKind(event.type))} />
        <strong>{event.label}</strong> <span className="muted">on queue {event.queue}</span>
      </div>
      <code className="muted">{event.type}</code>
      <div className="event-card-details">
        <Details details={figuresOf(event)} />
        <Details details={timesOf(event)} />
      </div>
      {others > 0 && (
        <div className="muted">Zoom in to see {plural(others, 'more command')} here.</div>
      )}
    </div>,
    document.body,
  );
}
