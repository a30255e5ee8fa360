import { useMemo } from 'react';
import type { Trace } from '../../shared/trace/model';
import { KINDS, kindsIn, WAIT_OPACITY } from './kinds';
import { Swatch } from './Swatch';

const PHASES = [
  ['Queued', WAIT_OPACITY.queued, 'Enqueued, and not yet sent to the device'],
  ['Submitted', WAIT_OPACITY.submitted, 'Sent, and not yet running. Some drivers compile here.'],
] as const;

export function Legend({ trace }: { trace: Trace }) {
  const kinds = useMemo(() => kindsIn(trace), [trace]);
  return (
    <div className="timeline-legend">
      {kinds.map((kind) => (
        <span key={kind}>
          <Swatch kind={kind} />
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
