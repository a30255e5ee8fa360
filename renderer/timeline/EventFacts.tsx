import { Fragment } from 'react';
import type { TraceEvent } from '../../shared/trace/columns';
import { figuresOf, timesOf, type Detail } from './geometry/details';
import { Swatch } from './Swatch';

export function DetailList({ details }: { details: readonly Detail[] }) {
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

export function EventTitle({ event }: { event: TraceEvent }) {
  return (
    <div className="ellipsis spacer" title={`${event.label} on ${event.queue}\n${event.type}`}>
      <Swatch of={event} />
      <strong>{event.label}</strong> <span className="muted">on {event.queue}</span>{' '}
      {event.type !== event.label && <code className="muted">{event.type}</code>}
    </div>
  );
}

export function EventFigures({ event }: { event: TraceEvent }) {
  return (
    <>
      <DetailList details={figuresOf(event)} />
      <DetailList details={timesOf(event)} />
    </>
  );
}
