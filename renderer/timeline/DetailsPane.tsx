import { Braces, Zap } from 'lucide-react';
import { Fragment } from 'react';
import { formatCount, formatDuration } from '../../shared/format';
import { eventAt, nameAt, waitsOf } from '../../shared/trace/columns';
import { commandOf, type EventId, kindOf, locate } from '../../shared/trace/events';
import { gapById } from '../../shared/trace/gaps';
import type { Trace } from '../../shared/trace/model';
import { spanOf } from '../../shared/trace/viewport';
import { Button } from '../ui/Button';
import { attempt } from '../workbench/notices';
import { DetailList, EventFigures, EventTitle } from './EventFacts';
import { GapFacts, IdleTotals } from './GapFacts';
import { goToKernel, goToStep, stepOf } from './jump';
import { KEY_GUIDE } from './keys';
import { Legend } from './Legend';
import { dependents } from './listing';
import { revealEvent } from './selection';
import { type ShownTrace, useTimeline } from './store';

const MOST_LINKS = 8;

function Links({ title, trace, events }: { title: string; trace: Trace; events: number[] }) {
  if (!events.length) return null;
  return (
    <p>
      <span className="muted">{title}</span>
      {events.slice(0, MOST_LINKS).map((event) => (
        <button key={event} type="button" className="link" onClick={() => revealEvent(event)}>
          {nameAt(trace, event)}
        </button>
      ))}
      {events.length > MOST_LINKS && ` and ${formatCount(events.length - MOST_LINKS)} more`}
    </p>
  );
}

function Selected({ shown, id }: { shown: ShownTrace; id: EventId }) {
  const { trace, source, layout } = shown;
  const event = eventAt(...locate(trace, id));
  const command = commandOf(trace, id);
  const step = stepOf(shown, command);
  const compile = layout.compiles.find(({ before }) => before === id);
  const args = Object.entries(command.args ?? {});
  return (
    <>
      <header>
        <EventTitle event={event} />
        {kindOf(command) === 'kernel' && (
          <Button
            variant="quiet"
            icon={Zap}
            aria-label="Go to the kernel"
            title="Go to the kernel (Enter)"
            onClick={() => void attempt(() => goToKernel(source, command.label))}
          >
            Kernel
          </Button>
        )}
        {step && (
          <Button
            variant="quiet"
            icon={Braces}
            aria-label="Go to the step"
            title={`Go to ${step} (Shift+Enter)`}
            onClick={() => void attempt(() => goToStep(source, command))}
          >
            Step
          </Button>
        )}
      </header>
      <div className="event-lists">
        <EventFigures event={event} />
        {args.length > 0 && (
          <div className="timeline-arguments">
            <span className="muted">Arguments</span>
            <DetailList details={args} />
          </div>
        )}
      </div>
      {compile && (
        <p>
          A first launch: it waited {formatDuration(spanOf(compile))} with the device free, probably
          for the driver to compile it.
        </p>
      )}
      {trace.clock === 'host' && id >= 0 && <p className="muted">Timed by the host's clock.</p>}
      <Links title="Waited for" trace={trace} events={waitsOf(trace, id)} />
      <Links title="Awaited by" trace={trace} events={dependents(trace, id)} />
    </>
  );
}

function Guide() {
  return (
    <>
      <p>Select a command to see its times, sizes and arguments.</p>
      <Legend />
      <dl className="timeline-keys">
        {KEY_GUIDE.map(([keys, what]) => (
          <Fragment key={keys}>
            <dt>{keys}</dt>
            <dd>{what}</dd>
          </Fragment>
        ))}
      </dl>
    </>
  );
}

function SelectedGap({ shown: { layout, trace }, id }: { shown: ShownTrace; id: number }) {
  const gap = gapById(layout.devices, id);
  return (
    <>
      <GapFacts {...{ layout, gap }} />
      <Links title="Ended by" trace={trace} events={gap.before === undefined ? [] : [gap.before]} />
      <hr />
    </>
  );
}

export function DetailsPane({ shown }: { shown: ShownTrace }) {
  const selection = useTimeline((state) => state.selection);
  const gap = useTimeline((state) => state.gap);
  const ofGaps = useTimeline((state) => state.listing === 'gaps');
  const idle = (gap || ofGaps) && shown.layout.devices.length > 0;
  return (
    <section className="timeline-pane" aria-label="Details" tabIndex={0}>
      {gap && <SelectedGap shown={shown} id={gap.id} />}
      {selection ? (
        <Selected shown={shown} id={selection.id} />
      ) : idle ? (
        <IdleTotals layout={shown.layout} />
      ) : (
        <Guide />
      )}
    </section>
  );
}
