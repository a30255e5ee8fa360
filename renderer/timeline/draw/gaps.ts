import { formatDuration } from '../../../shared/format';
import { commandAt } from '../../../shared/trace/columns';
import { kindOf } from '../../../shared/trace/events';
import { gapsIn, type Gap } from '../../../shared/trace/idle';
import type { Row } from '../../../shared/trace/layout';
import { spanOf, type TimeRange } from '../../../shared/trace/viewport';
import { rowOf } from '../geometry/walk';
import { TEXT_PADDING, type Painter } from './painter';

const LEAST_GAP_WIDTH = 14;
const LEAST_LABELLED_WIDTH = 50;

const firstRowsOf = ({ viewport }: Painter): Row[] =>
  viewport.tracks.flatMap(({ host, rows }) => (host ? [] : rows[0]!));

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

/** Hatches the times in which no queue ran anything, and gives them. */
export function drawIdle(painter: Painter): Gap[] {
  const { shown, view, plotWidth } = painter.viewport;
  const least = (spanOf(view) / plotWidth) * LEAST_GAP_WIDTH;
  const gaps = gapsIn(shown.layout.busy, view, least).map((gap) => {
    const compile = shown.compiles.find(({ before }) => before === gap.before);
    return compile ? { ...gap, to: compile.from } : gap;
  });
  const stretches = gaps.map(({ from, to }) => [painter.x(from), painter.x(to)] as const);
  painter.faded(0.55, () => painter.hatch(painter.palette.hatch, stretches, firstRowsOf(painter)));
  return gaps;
}

export function labelIdle(painter: Painter, gaps: readonly Gap[]): void {
  const [row] = firstRowsOf(painter);
  if (!row) return;
  for (const gap of gaps)
    labelGap(painter, gap, row, painter.palette.muted, [`idle ${formatDuration(spanOf(gap))}`]);
}

export function drawCompiles(painter: Painter): void {
  const { shown } = painter.viewport;
  for (const gap of shown.compiles) {
    const [left, right] = [painter.x(gap.from), painter.x(gap.to)];
    if (right - left < 1) continue;
    const row = rowOf(shown.layout, gap.before);
    painter.faded(0.6, () => painter.hatch(painter.palette.kinds.kernel, [[left, right]], [row]));
    const [{ label }, time] = [commandAt(shown.trace, gap.before), formatDuration(spanOf(gap))];
    const texts = [`compiling ${label}  ${time}`, `compiling  ${time}`, 'compiling'];
    labelGap(painter, gap, row, painter.palette.text, texts);
    // A neighbour's label would seem to name the hatching.
    painter.reserve(row.y + row.height / 2, [left, right]);
  }
}

/** A build often lasts a hundred times as long as the run, so the fitted view only points to it. */
export function pointToBuild(painter: Painter): void {
  const { shown, view, tracks, bars, plotWidth } = painter.viewport;
  const row = tracks[0]?.host ? tracks[0].rows[0]! : undefined;
  const first = row?.events[0];
  if (!row || first === undefined || view !== shown.home || row.to[first]! > view.from) return;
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
