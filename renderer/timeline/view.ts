import { runningTime } from '../../shared/trace/events';
import { confine, padded, pan, spanOf, type TimeRange, zoom } from '../../shared/trace/viewport';
import { useTimeline } from './store';

const { getState, setState } = useTimeline;

export function setView(view: TimeRange): void {
  const { shown } = getState();
  if (shown) setState({ view: confine(view, shown.bounds) });
}

/** Fits the commands. If they fit already, takes in the build before them too. */
export function fit(): void {
  const { shown, view } = getState();
  if (shown) setState({ view: view === shown.home ? shown.bounds : shown.home });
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

export function zoomToSelection(): void {
  const { shown, selection, range } = getState();
  if (shown && selection) setView(padded(runningTime(shown.trace, selection.id), 0.5));
  else if (range) zoomTo(range);
}
