import { type Bar, barsOf } from '../../shared/trace/bars';
import type { TraceLayout } from '../../shared/trace/layout';
import type { TimeRange } from '../../shared/trace/viewport';
import type { Size } from '../ui/useSize';

/** The queues' names stand left of the plot, and the ruler above it. */
export const GUTTER = 64;
export const RULER_HEIGHT = 20;

/** What is in view. The canvas draws it, and the pointer is tested against it. */
export interface Scene extends Size {
  readonly layout: TraceLayout;
  readonly view: TimeRange;
  readonly plotWidth: number;
  readonly scrollTop: number;
  /** Row by row, then left to right. */
  readonly bars: readonly Bar[];
}

export function sceneOf(
  layout: TraceLayout,
  view: TimeRange,
  size: Size,
  scrollTop: number,
): Scene {
  const plotWidth = Math.max(1, size.width - GUTTER);
  const bars = layout.tracks
    .flatMap((track) => track.rows)
    .filter((row) => row.y + row.height > scrollTop && row.y < scrollTop + size.height)
    .flatMap((row) => barsOf(row, view, plotWidth));
  return { ...size, layout, view, plotWidth, scrollTop, bars };
}
