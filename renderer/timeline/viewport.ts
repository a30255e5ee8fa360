import type { Row, Track, TraceLayout } from '../../shared/trace/layout';
import { clamp, type TimeRange } from '../../shared/trace/viewport';
import type { Size } from '../ui/useSize';
import { barsOf, type Bar } from './geometry/bars';
import { matchingRows } from './listing';
import type { ShownTrace } from './store';

export const RULER_HEIGHT = 18;

/** What is in view. The canvas draws it, and the pointer is tested against it. */
export interface Viewport extends Size {
  readonly shown: ShownTrace;
  readonly view: TimeRange;
  /** The width of the tracks' names, which stand left of the plot. */
  readonly gutter: number;
  readonly plotWidth: number;
  readonly scrollTop: number;
  readonly tracks: readonly Track[];
  /** Row by row, then left to right. */
  readonly bars: readonly Bar[];
  /** During a search, the bars of what it finds. They are drawn over the rest. */
  readonly matches?: readonly Bar[];
}

function gutterOf({ tracks }: TraceLayout, width: number): number {
  const longest = tracks.reduce((most, { queue }) => Math.max(most, queue.length), 0);
  return Math.round(clamp(longest * 6.5 + 14, 56, Math.min(200, width / 5)));
}

export function viewportOf(
  shown: ShownTrace,
  view: TimeRange,
  query: string,
  size: Size,
  scrollTop: number,
): Viewport {
  const gutter = gutterOf(shown.layout, size.width);
  const plotWidth = Math.max(1, size.width - gutter);
  const inView = ({ y, height }: Track | Row) =>
    y + height > scrollTop && y < scrollTop + size.height;
  // `flatMap` is several times slower, on ten thousand bars a frame.
  const barsIn = (rows: readonly Row[]) =>
    ([] as Bar[]).concat(...rows.filter(inView).map((row) => barsOf(row, view, plotWidth)));
  const tracks = shown.layout.tracks.filter(inView);
  const bars = barsIn(tracks.flatMap(({ rows }) => rows));
  const matches = query.trim() ? barsIn(matchingRows(shown.layout, query)) : undefined;
  return { ...size, shown, view, gutter, plotWidth, scrollTop, tracks, bars, matches };
}
