import { Bug, CircleX, Pencil, X } from 'lucide-react';
import { useLayoutEffect, type KeyboardEvent, type ReactNode } from 'react';
import type { BreakpointState, DebugView as View } from '../../shared/debug/view';
import { plural } from '../../shared/format';
import { baseName } from '../../shared/paths';
import { reveal } from '../documents/store';
import { useEditedSince } from '../job/edited';
import { useJob } from '../job/store';
import { TaskButton } from '../tasks/TaskButton';
import { Banner } from '../ui/Banner';
import { IconButton } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Input } from '../ui/Field';
import { attempt } from '../workbench/notices';
import { addWatch } from './actions';
import { editCondition, toggleBreakpoint } from './breakpoints';
import { DebugToolbar, Whereabouts } from './DebugControls';
import { change, chooseFrame, useDebug, useRecording } from './store';
import { ValueRow } from './ValueRows';
import './debug.css';

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <details open className="debug-section">
      <summary>{title}</summary>
      <ul aria-label={title}>{children}</ul>
    </details>
  );
}

function Watches({ view }: { view: View }) {
  const remove = (expression: string) =>
    change({ watches: useDebug.getState().watches.filter((one) => one !== expression) });
  function onKeyDown({ key, currentTarget: field }: KeyboardEvent<HTMLInputElement>) {
    if (key !== 'Enter') return;
    void addWatch(field.value);
    field.value = '';
  }
  return (
    <Section title="Watches">
      {view.watches.map((row) => (
        <ValueRow key={row.expression} row={row} onRemove={() => void remove(row.expression)} />
      ))}
      <li className="debug-add">
        <Input
          className="mono"
          aria-label="Add a watch"
          placeholder="Add an expression"
          onKeyDown={onKeyDown}
        />
      </li>
    </Section>
  );
}

function arrivalsText({ arrivals }: BreakpointState): string {
  if (arrivals === undefined) return 'no code in this kernel';
  return arrivals ? plural(arrivals, 'arrival') : 'never reached';
}

function Breakpoints({ view }: { view: View }) {
  const breakpoints = useDebug((state) => state.breakpoints);
  return (
    <Section title="Breakpoints">
      {!breakpoints.length && (
        <li className="debug-add muted">Click left of a line's number, or press F9.</li>
      )}
      {breakpoints.map((breakpoint, i) => {
        const { file, line, condition } = breakpoint;
        const state = view.breakpoints[i];
        return (
          <li key={`${file}:${line}`} className="debug-row">
            <button
              type="button"
              className="debug-name link"
              onClick={() => void attempt(() => reveal(breakpoint))}
            >
              {baseName(file)}:{line}
            </button>
            <span className="debug-value">{condition}</span>
            <span className="debug-type" title={state?.problem}>
              {state && arrivalsText(state)}
            </span>
            <span className="debug-actions">
              <IconButton
                icon={Pencil}
                label={`Edit the condition on line ${line}`}
                onClick={() => void editCondition(breakpoint)}
              />
              <IconButton
                icon={X}
                label={`Remove the breakpoint on line ${line}`}
                onClick={() => toggleBreakpoint(breakpoint)}
              />
            </span>
          </li>
        );
      })}
    </Section>
  );
}

function Caveats() {
  const { report, texts } = useRecording();
  const edited = useEditedSince(texts);
  const device = useJob((job) => job.device);
  const again = <TaskButton command="debug.restart">Record again</TaskButton>;
  const elsewhere = device && report?.device && device.key !== report.device.key;
  return (
    <>
      {edited && <Banner action={again}>This record is stale: the job has changed.</Banner>}
      {!edited && elsewhere && (
        <Banner action={again}>This record is from {report.device.name}.</Banner>
      )}
      {report?.leftOut.map((sentence) => (
        <Banner key={sentence}>{sentence}</Banner>
      ))}
    </>
  );
}

export function DebugView() {
  const { view, said, failure } = useDebug();
  const report = useRecording((state) => state.report);
  useLayoutEffect(() => {
    performance.clearMarks('debug-painted');
    requestAnimationFrame(() => setTimeout(() => performance.mark('debug-painted')));
  }, [view]);
  if (!view || !report) {
    return (
      <EmptyState icon={Bug} title="No record">
        <p>Debug records one work-group. You then step through it, forwards and backwards.</p>
        <TaskButton command="debug.start">Start debugging</TaskButton>
      </EmptyState>
    );
  }
  const error = failure ?? view.fault;
  return (
    <>
      <DebugToolbar />
      <Whereabouts {...{ report, view }} />
      <Caveats />
      <div className="debug-said" role="status" aria-label="Debugger's message">
        {error && (
          <p className="error">
            <CircleX size={14} aria-hidden /> {error}
          </p>
        )}
        {said && !failure && <p>{said}</p>}
      </div>
      <div className="debug-sections">
        <Section title="Variables">
          {view.variables.map((row) => (
            <ValueRow key={row.name} row={row} />
          ))}
        </Section>
        <Watches view={view} />
        <Section title="Call stack">
          {view.frames.map(({ name, file, line }, frame) => (
            <li key={frame}>
              <button
                type="button"
                className="debug-row"
                aria-current={frame === view.frame}
                onClick={() => void chooseFrame(frame)}
              >
                <span className="debug-name">{name}</span>
                <span className="debug-type">
                  {baseName(file)}:{line}
                </span>
              </button>
            </li>
          ))}
        </Section>
        <Breakpoints view={view} />
      </div>
    </>
  );
}
