/** A stretch of time, in nanoseconds. */
export interface TimeRange {
  readonly from: number;
  readonly to: number;
}

/** Timestamps are whole nanoseconds, so there is nothing to see closer than this. */
export const MIN_SPAN = 10;

export const spanOf = ({ from, to }: TimeRange): number => to - from;

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

/** The range with `share` of its length added on each side. */
export function padded(range: TimeRange, share: number): TimeRange {
  const margin = Math.max(spanOf(range) * share, (MIN_SPAN - spanOf(range)) / 2);
  return { from: range.from - margin, to: range.to + margin };
}

/** Moves the view, and shrinks it if it must, to lie inside `bounds`. */
export function confine(view: TimeRange, bounds: TimeRange): TimeRange {
  const span = spanOf(view);
  if (span >= spanOf(bounds)) return bounds;
  const from = clamp(view.from, bounds.from, bounds.to - span);
  return { from, to: from + span };
}

/** A factor over 1 zooms in. The time at `anchor`, a share of the width, stays where it is. */
export function zoom(view: TimeRange, factor: number, anchor: number): TimeRange {
  const span = Math.max(MIN_SPAN, spanOf(view) / factor);
  const from = view.from + (spanOf(view) - span) * anchor;
  return { from, to: from + span };
}

export const shifted = ({ from, to }: TimeRange, by: number): TimeRange => ({
  from: from + by,
  to: to + by,
});

/** Moves the view later by `share` of its width. */
export const pan = (view: TimeRange, share: number): TimeRange =>
  shifted(view, spanOf(view) * share);

/** Centres `target` at the same zoom, unless some of it is in view already. */
export function bringIntoView(view: TimeRange, target: TimeRange): TimeRange {
  if (target.to >= view.from && target.from <= view.to) return view;
  const from = target.from - Math.max(spanOf(view) - spanOf(target), spanOf(view) / 5) / 2;
  return { from, to: from + spanOf(view) };
}

/** Gives the function from a time to its distance from the view's left edge. */
export const scaleOf =
  (view: TimeRange, width: number) =>
  (time: number): number =>
    ((time - view.from) / spanOf(view)) * width;
