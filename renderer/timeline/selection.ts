import { waitsOf } from '../../shared/trace/columns';
import { runningTime, type EventId } from '../../shared/trace/events';
import { gapById } from '../../shared/trace/gaps';
import type { TraceLayout } from '../../shared/trace/layout';
import { bringIntoView, clamp, type TimeRange } from '../../shared/trace/viewport';
import { acrossTracks, alongTrack, nearestOn } from './geometry/walk';
import {
  dependents,
  passingCommands,
  passingGaps,
  passingSpans,
  sortedEvents,
  sortedGaps,
} from './listing';
import { useTimeline } from './store';
import { setView, zoomToSelection } from './view';

const { getState, setState } = useTimeline;

export const selectEvent = (id: EventId | undefined): void =>
  setState({ selection: id === undefined ? undefined : { id }, gap: undefined });

export const selectGap = (id: number): void => setState({ selection: undefined, gap: { id } });

export function revealGap(id: number): void {
  selectGap(id);
  zoomToSelection();
}

/** The ids of the gaps in the table's order. `undefined` until they are first worked out. */
export function listedGaps(): Uint32Array | undefined {
  const { shown, query, range, gapSort } = getState();
  const passing = shown && passingGaps(shown.layout, query, range);
  return passing && sortedGaps(shown.layout, passing, gapSort);
}

/** Shows the list of gaps, and goes to the next in it. */
export function stepGap(step: 1 | -1): void {
  setState({ listing: 'gaps' });
  const [ids, { gap }] = [listedGaps(), getState()];
  if (!ids?.length) return;
  revealGap(ids[clamp(gap ? ids.indexOf(gap.id) + step : 0, 0, ids.length - 1)]!);
}

/** Selects an event, and pans to it if it is out of view. */
export function revealEvent(id: EventId): void {
  const { shown, view } = getState();
  selectEvent(id);
  const next = bringIntoView(view, runningTime(shown!.trace, id));
  if (next !== view) setView(next);
}

/** The table then holds what ran within it. */
export const selectRange = (range: TimeRange | undefined): void =>
  setState(range ? { range, side: undefined } : { range });

/** With nothing selected, any move goes to the first command in view. */
function move(next: (layout: TraceLayout, id: EventId) => EventId | undefined): void {
  const { shown, selection, view } = getState();
  if (!shown) return;
  const { layout } = shown;
  const firstQueue = layout.tracks.find(({ host }) => !host)!;
  const id = selection ? next(layout, selection.id) : nearestOn(layout, firstQueue, view.from);
  if (id !== undefined) revealEvent(id);
}

export const stepAlong = (step: number): void => move((layout, id) => alongTrack(layout, id, step));
export const stepAcross = (step: number): void =>
  move((layout, id) => acrossTracks(layout, id, step));

/** To the command that held this one up: of those that it waited for, the last to end. */
export const stepToAwaited = (): void =>
  move(({ trace }, id) => waitsOf(trace, id).sort((a, b) => trace.end[b]! - trace.end[a]!)[0]);
export const stepToDependent = (): void => move(({ trace }, id) => dependents(trace, id)[0]);

function selectedTime(): TimeRange | undefined {
  const { shown, selection, gap } = getState();
  if (shown && gap) return gapById(shown.layout.devices, gap.id);
  return shown && selection && runningTime(shown.trace, selection.id);
}

export const markRange = (): void => selectRange(selectedTime() ?? getState().view);

/** Moves the selection, and widens the range to hold it. */
export function extendRange(step: number): void {
  const before = getState().range ?? selectedTime();
  stepAlong(step);
  const now = selectedTime()!;
  const { from, to } = before ?? now;
  selectRange({ from: Math.min(from, now.from), to: Math.max(to, now.to) });
}

/** The selection, then the range, then the search. */
export function clearOne(): void {
  const { selection, gap, range } = getState();
  if (selection || gap) selectEvent(undefined);
  else setState(range ? { range: undefined } : { query: '' });
}

/** What the search finds: the table's commands in its order, and then the host's spans. */
export function searchResults() {
  const { shown, query, range, sort } = getState();
  const { layout } = shown!;
  const none = new Uint32Array();
  const commands = sortedEvents(layout, passingCommands(layout, query, range) ?? none, sort);
  const spans = passingSpans(layout, query, range) ?? none;
  return {
    count: commands.length + spans.length,
    at: (place: number): EventId => commands[place] ?? ~spans[place - commands.length]!,
    /** -1 for an event that was not found. */
    placeOf(id: EventId): number {
      if (id >= 0) return commands.indexOf(id);
      return spans.includes(~id) ? commands.length + spans.indexOf(~id) : -1;
    },
  };
}

export function stepMatch(step: 1 | -1): void {
  const { selection } = getState();
  const { count, at, placeOf } = searchResults();
  const place = selection ? placeOf(selection.id) : -1;
  if (count)
    revealEvent(at(place < 0 ? (step > 0 ? 0 : count - 1) : (place + step + count) % count));
}
