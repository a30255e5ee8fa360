import { runningTime } from '../../shared/trace/events';
import { gapById } from '../../shared/trace/gaps';
import {
  confine,
  padded,
  pan,
  shifted,
  spanOf,
  type TimeRange,
  zoom,
} from '../../shared/trace/viewport';
import { useTimeline, type SecondTrace } from './store';

const { getState, setState } = useTimeline;

export function setView(view: TimeRange): void {
  setState(({ bounds }) => ({ view: confine(view, bounds) }));
}

/** Fits the commands. If they fit already, takes in the build before them too. */
export function fit(): void {
  setState(({ view, home, bounds }) => ({ view: view === home ? bounds : home }));
}

export const panBy = (share: number): void => setView(pan(getState().view, share));

/** With no anchor, keeps the selection in place if it is in view, and else the middle. */
export function zoomBy(factor: number, anchor?: number): void {
  const { shown, view, selection } = getState();
  if (anchor === undefined && shown && selection) {
    const { from, to } = runningTime(shown.trace, selection.id);
    const share = ((from + to) / 2 - view.from) / spanOf(view);
    if (share >= 0 && share <= 1) anchor = share;
  }
  setView(zoom(view, factor, anchor ?? 0.5));
}

export const zoomTo = (range: TimeRange): void => setView(padded(range, 0.1));

/** To the main trace's, unless the second is given. */
export function zoomToSelection(second?: SecondTrace): void {
  const { gap, range } = getState();
  const { shown, selection } = second ?? getState();
  if (shown && selection)
    setView(padded(shifted(runningTime(shown.trace, selection.id), second?.offset ?? 0), 0.5));
  else if (shown && gap && !second) setView(padded(gapById(shown.layout.devices, gap.id), 0.25));
  else if (range) zoomTo(range);
}
