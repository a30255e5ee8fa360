import { useEffect, useState } from 'react';
import { type Finding, findingsOf } from '../../shared/trace/findings';
import type { Trace } from '../../shared/trace/model';
import { hasUntimedWork } from '../../shared/trace/untimed';
import { revealEvent } from './selection';
import type { ShownTrace } from './store';
import { zoomTo, zoomToSelection } from './view';

/** Worked out after the frame that shows the trace. `undefined` until then, and during a run. */
export function useFindings(shown: ShownTrace): readonly Finding[] | undefined {
  const [found, setFound] = useState<{ of: ShownTrace['source']; findings: Finding[] }>();
  useEffect(() => {
    if (shown.live) return;
    const { trace, computeUnits, layout, source } = shown;
    const find = () =>
      setFound({ of: source, findings: findingsOf(trace, computeUnits, layout.busy) });
    const request = requestIdleCallback(find, { timeout: 300 });
    return () => cancelIdleCallback(request);
  }, [shown]);
  return found?.of === shown.source ? found.findings : undefined;
}

function showFinding({ event, range }: Finding): void {
  revealEvent(event);
  if (range) zoomTo(range);
  else zoomToSelection();
}

interface Props {
  readonly findings: readonly Finding[] | undefined;
  readonly trace: Trace;
}

export function FindingsPane({ findings, trace }: Props) {
  return (
    <section className="timeline-pane timeline-findings" aria-label="Findings" tabIndex={0}>
      {!findings?.length ? (
        <p className="muted">
          {hasUntimedWork(trace)
            ? 'Findings need the time of every transfer and launch, and some are untimed.'
            : findings
              ? `No findings. They cover transfers${trace.clock === 'host' ? '' : ', idle time,'} and the sizes of launches and work-groups, and not what a kernel does inside.`
              : 'Findings appear when the run has ended.'}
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
