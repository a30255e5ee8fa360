import type { IdleRow, Row, Track, TraceLayout } from '../../shared/trace/layout';
import { clamp, shifted, type TimeRange } from '../../shared/trace/viewport';
import type { Size } from '../ui/useSize';
import type { KernelColours } from './colours';
import { barsOf, type Bar } from './geometry/bars';
import { matchingRows } from './listing';
import type { ShownTrace } from './store';

export const RULER_HEIGHT = 18;

/** Where a trace is drawn. */
export interface Placement extends Size {
  readonly shown: ShownTrace;
  readonly colours: KernelColours;
  /** Added to the trace's times to give the ruler's. */
  readonly offset: number;
  /** The height of the ruler. A second trace has none of its own. */
  readonly ruler: number;
  /** The width of the tracks' names, which stand left of the plot. */
  readonly gutter: number;
  readonly scrollTop: number;
  /** The view is the one that fits the commands. */
  readonly fitted: boolean;
}

/** What is in view. The canvas draws it, and the pointer is tested against it. */
export interface Viewport extends Placement {
  /** In the trace's own time. */
  readonly view: TimeRange;
  readonly plotWidth: number;
  readonly tracks: readonly Track[];
  readonly devices: readonly IdleRow[];
  /** Row by row, then left to right. */
  readonly bars: readonly Bar[];
  /** During a search, the bars of what it finds. They are drawn over the rest. */
  readonly matches?: readonly Bar[];
}

export const idleTitle = ({ name }: IdleRow): string => (name ? `Idle: ${name}` : 'Idle');

export function gutterOf(layouts: readonly TraceLayout[], width: number): number {
  const longest = layouts
    .flatMap(({ tracks, devices }) => [
      ...tracks.map(({ queue }) => queue),
      ...devices.map(idleTitle),
    ])
    .reduce((most, name) => Math.max(most, name.length), 0);
  return Math.round(clamp(longest * 6.5 + 14, 56, Math.min(200, width / 5)));
}

export function viewportOf(placement: Placement, onRuler: TimeRange, query: string): Viewport {
  const { shown, gutter, scrollTop, offset } = placement;
  const view = shifted(onRuler, -offset);
  const plotWidth = Math.max(1, placement.width - gutter);
  const inView = ({ y, height }: Pick<Row, 'y' | 'height'>) =>
    y + height > scrollTop && y < scrollTop + placement.height;
  // `flatMap` is several times slower, on ten thousand bars a frame.
  const barsIn = (rows: readonly Row[]) =>
    ([] as Bar[]).concat(...rows.filter(inView).map((row) => barsOf(row, view, plotWidth)));
  const tracks = shown.layout.tracks.filter(inView);
  const devices = shown.layout.devices.filter(inView);
  const bars = barsIn(tracks.flatMap(({ rows }) => rows));
  const matches = query.trim() ? barsIn(matchingRows(shown.layout, query) ?? []) : undefined;
  return { ...placement, view, plotWidth, tracks, devices, bars, matches };
}
