import { formatDuration } from '../../../shared/format';
import { commandAt } from '../../../shared/trace/columns';
import { kindOf } from '../../../shared/trace/events';
import type { Row } from '../../../shared/trace/layout';
import { spanOf, type TimeRange } from '../../../shared/trace/viewport';
import { rowOf } from '../geometry/walk';
import { TEXT_PADDING, type Painter } from './painter';

const LEAST_LABELLED_WIDTH = 50;

/** Writes the first of `texts` that fits within the gap: in its middle, or else toward an end. */
function labelGap(
  painter: Painter,
  gap: TimeRange,
  row: Row,
  colour: string,
  texts: string[],
): void {
  const [left, right] = [painter.x(gap.from), painter.x(gap.to)];
  if (right - left < LEAST_LABELLED_WIDTH) return;
  for (const text of texts) {
    const spare = right - left - painter.widthOf(text) - 2 * TEXT_PADDING;
    const place = (share: number) =>
      painter.caption(colour, text, left + TEXT_PADDING + spare * share, row.y + row.height / 2);
    if (spare >= 0 && [0.5, 0.1, 0.9].some(place)) return;
  }
}

/** Gives the function that labels them, which comes after the arrows. */
export function drawCompiles(painter: Painter): () => void {
  const { layout, trace } = painter.viewport.shown;
  const inView = layout.compiles
    .filter(({ from, to }) => painter.x(to) - painter.x(from) >= 1)
    .map((gap) => {
      const stretch = [painter.x(gap.from), painter.x(gap.to)] as const;
      return { gap, stretch, row: rowOf(layout, gap.before) };
    });
  for (const { gap, stretch, row } of inView)
    painter.faded(0.6, () => painter.hatch(painter.colourOf(trace, gap.before).fill, stretch, row));
  return () => {
    for (const { gap, stretch, row } of inView) {
      const [{ label }, time] = [commandAt(trace, gap.before), formatDuration(spanOf(gap))];
      const texts = [`compiling ${label}  ${time}`, `compiling  ${time}`, 'compiling'];
      labelGap(painter, gap, row, painter.palette.text, texts);
      // A neighbour's label would seem to name the hatching.
      painter.reserve(row.y + row.height / 2, stretch);
    }
  };
}

/** A build often lasts a hundred times as long as the run, so the fitted view only points to it. */
export function pointToBuild(painter: Painter): void {
  const { fitted, view, tracks, bars, plotWidth } = painter.viewport;
  const row = tracks[0]?.host ? tracks[0].rows[0]! : undefined;
  const first = row?.events[0];
  if (!row || first === undefined || !fitted || row.to[first]! > view.from) return;
  if (kindOf(commandAt(row.source, first)) !== 'build') return;
  const text = `← Build  ${formatDuration(row.to[first]! - row.from[first]!)}`;
  let left = 0;
  for (const bar of [...bars.filter((bar) => bar.row === row), { left: plotWidth, right: 0 }]) {
    const fits = bar.left - left > painter.widthOf(text) + 2 * TEXT_PADDING;
    if (
      fits &&
      painter.caption(painter.palette.muted, text, left + TEXT_PADDING, row.y + row.height / 2)
    )
      return;
    left = bar.right;
  }
}
