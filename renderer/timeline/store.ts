import { create } from 'zustand';
import { layOut, type TraceLayout } from '../../shared/trace/layout';
import type { Trace } from '../../shared/trace/model';
import {
  bringIntoView,
  clamp,
  confine,
  padded,
  pan,
  type TimeRange,
  zoom,
} from '../../shared/trace/viewport';
import { useRun } from '../run/store';
import type { RowTarget } from '../ui/useRowScroll';

interface TimelineState {
  /** Absent while there are no events. */
  readonly layout?: TraceLayout;
  /** The widest view. */
  readonly bounds: TimeRange;
  readonly view: TimeRange;
  /** Its `row` is the event's index in the trace. */
  readonly selection?: RowTarget;
}

const NO_TIME = { from: 0, to: 1 };
const MARGIN = 0.035;

export const useTimeline = create<TimelineState>(() => ({ bounds: NO_TIME, view: NO_TIME }));
const { getState, setState } = useTimeline;

export function showTrace(trace: Trace | undefined): void {
  const layout = trace?.command.length ? layOut(trace) : undefined;
  const bounds = layout ? padded(layout.extent, MARGIN) : NO_TIME;
  setState({ layout, bounds, view: bounds, selection: undefined });
}

export function followRuns(): void {
  useRun.subscribe(({ report }, before) => {
    if (report !== before.report) showTrace(report?.trace);
  });
}

const setView = (view: TimeRange) => setState(({ bounds }) => ({ view: confine(view, bounds) }));

export const fit = (): void => setView(getState().bounds);
export const panBy = (share: number): void => setView(pan(getState().view, share));

function runningTime(event: number): TimeRange {
  const { start, end } = getState().layout!.trace;
  return { from: start[event]!, to: end[event]! };
}

/** With no anchor, keeps the selection in place if it is in view, and else the middle. */
export function zoomBy(factor: number, anchor?: number): void {
  const { view, selection } = getState();
  if (anchor === undefined && selection) {
    const { from, to } = runningTime(selection.row);
    const share = ((from + to) / 2 - view.from) / (view.to - view.from);
    if (share >= 0 && share <= 1) anchor = share;
  }
  setView(zoom(view, factor, anchor ?? 0.5));
}

export function selectEvent(event: number | undefined): void {
  setState({ selection: event === undefined ? undefined : { row: event } });
}

/** Selects an event, and pans to it if it is out of view. */
export function revealEvent(event: number): void {
  selectEvent(event);
  setView(bringIntoView(getState().view, runningTime(event)));
}

export function stepSelection(step: number): void {
  const { layout, selection } = getState();
  if (layout)
    revealEvent(clamp(selection ? selection.row + step : 0, 0, layout.trace.command.length - 1));
}

export function zoomToSelection(): void {
  const { selection } = getState();
  if (selection) setView(padded(runningTime(selection.row), 0.5));
}
