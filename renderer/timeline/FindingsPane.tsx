import { useEffect, useState } from 'react';
import type { Finding } from '../../shared/trace/findings';
import { hasUntimedWork } from '../../shared/trace/untimed';
import { useBackground } from './background';
import { findingsIn } from './listing';
import { revealEvent } from './selection';
import type { ShownTrace } from './store';
import { zoomTo, zoomToSelection } from './view';

/** Worked out after the frame that shows the trace. `undefined` until then, and during a run. */
export function useFindings(shown: ShownTrace): readonly Finding[] | undefined {
  useBackground();
  const [drawn, setDrawn] = useState<ShownTrace['source']>();
  useEffect(() => {
    if (shown.live) return;
    const request = requestIdleCallback(() => setDrawn(shown.source), { timeout: 300 });
    return () => cancelIdleCallback(request);
  }, [shown]);
  return drawn === shown.source ? findingsIn(shown.layout, shown.computeUnits) : undefined;
}

function showFinding({ event, range }: Finding): void {
  revealEvent(event);
  if (range) zoomTo(range);
  else zoomToSelection();
}

interface Props {
  readonly findings: readonly Finding[] | undefined;
  readonly shown: ShownTrace;
}

export function FindingsPane({ findings, shown: { trace, live } }: Props) {
  return (
    <section className="timeline-pane timeline-findings" aria-label="Findings" tabIndex={0}>
      {!findings?.length ? (
        <p className="muted">
          {hasUntimedWork(trace)
            ? 'Findings need the time of every transfer and launch, and some are untimed.'
            : findings
              ? `No findings. They cover transfers${trace.clock === 'host' ? '' : ', idle time,'} and the sizes of launches and work-groups, and not what a kernel does inside.`
              : live
                ? 'Findings appear when the run has ended.'
                : 'Looking for findings…'}
        </p>
      ) : (
        <ul>
          {findings.map((finding) => (
            <li key={finding.kind}>
              <button
                type="button"
                className="link"
                title="Show it"
                onClick={() => showFinding(finding)}
              >
                {finding.title}
              </button>
              <p>
                {finding.message} <span className="muted">{finding.advice}</span>
              </p>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
