import { formatDuration } from '../../../shared/format';
import { runningTime, type EventId } from '../../../shared/trace/events';
import { idOf } from '../../../shared/trace/layout';
import { clamp, spanOf, type TimeRange } from '../../../shared/trace/viewport';
import { ticksOf } from '../geometry/ruler';
import { RULER_HEIGHT, type Viewport } from '../viewport';
import { drawArrows } from './arrows';
import { drawBars, labelBars, outline, raiseWaits } from './bars';
import { drawCompiles, drawIdle, labelIdle, pointToBuild } from './gaps';
import type { Palette } from './palette';
import { Painter, TEXT_PADDING } from './painter';

export interface Highlights {
  readonly selected?: EventId;
  readonly hovered?: EventId;
  readonly range?: TimeRange;
}

const UNMATCHED_OPACITY = 0.22;

function drawRuler(painter: Painter): void {
  const { viewport, palette } = painter;
  const { width, height, gutter } = viewport;
  painter.fill(palette.background, 0, 0, width, height);
  painter.fill(palette.chrome, 0, 0, width, RULER_HEIGHT);
  painter.fill(palette.chrome, 0, 0, gutter, height);
  painter.fill(palette.line, 0, RULER_HEIGHT - 1, width, 1);
  painter.fill(palette.line, gutter - 1, 0, 1, height);
  for (const { time, label } of ticksOf(viewport.view, viewport.plotWidth)) {
    const x = gutter + painter.x(time);
    painter.fill(palette.line, x, 0, 1, height);
    if (x + TEXT_PADDING + painter.widthOf(label) < width)
      painter.write(palette.muted, label, x + TEXT_PADDING, RULER_HEIGHT / 2);
  }
}

function nameTracks(painter: Painter): void {
  const { viewport, palette } = painter;
  for (const { queue, host, y, height, rows } of viewport.tracks) {
    const name = painter.shorten(queue, viewport.gutter - 10);
    painter.write(host ? palette.muted : palette.text, name, 7, rows[0]!.y + rows[0]!.height / 2);
    painter.fill(palette.line, 0, y + height - 1, viewport.width, 1);
  }
}

function drawRange(painter: Painter, range: TimeRange): void {
  const { gutter, plotWidth, height } = painter.viewport;
  const { accent, selected, background } = painter.palette;
  const [from, to] = [painter.x(range.from), painter.x(range.to)];
  if (to < 0 || from > plotWidth) return;
  const left = gutter + Math.max(0, from);
  painter.fill(selected, left, 0, gutter + to - left, height);
  for (const edge of [from, to]) if (edge >= 0) painter.fill(accent, gutter + edge, 0, 1, height);
  const text = formatDuration(Math.round(spanOf(range)));
  const width = painter.widthOf(text) + 2 * TEXT_PADDING;
  const x = gutter + clamp((from + to - width) / 2, 0, plotWidth - width);
  painter.fill(accent, x, 1, width, RULER_HEIGHT - 3);
  painter.write(background, text, x + TEXT_PADDING, RULER_HEIGHT / 2);
}

function drawPlot(painter: Painter, { selected, hovered }: Highlights): void {
  const { shown, bars, matches, scrollTop, height } = painter.viewport;
  const gaps = drawIdle(painter);
  drawCompiles(painter);
  if (selected !== undefined) {
    // This marks the selection even where its own bar is merged away.
    const { from, to } = runningTime(shown.trace, selected);
    const width = Math.max(1, painter.x(to) - painter.x(from));
    painter.fill(painter.palette.selected, painter.x(from), scrollTop, width, height);
  }
  painter.faded(matches ? UNMATCHED_OPACITY : 1, () => drawBars(painter, bars));
  if (matches) drawBars(painter, matches);
  labelBars(painter, matches ?? bars);
  if (selected !== undefined && selected >= 0) raiseWaits(painter, selected);
  labelIdle(painter, gaps);
  pointToBuild(painter);
  drawArrows(painter, [selected, hovered]);
  for (const bar of matches ?? bars) {
    const id = idOf(bar.row, bar.event);
    if (id === selected || id === hovered) outline(painter, bar, id === selected ? 1.5 : 1);
  }
}

export function drawFrame(
  canvas: HTMLCanvasElement,
  viewport: Viewport,
  palette: Palette,
  ratio: number,
  highlights: Highlights,
): void {
  const [width, height] = [Math.round(viewport.width * ratio), Math.round(viewport.height * ratio)];
  if (!width || !height) return;
  // Setting a size, even the same one, reallocates the bitmap.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const painter = new Painter(canvas.getContext('2d', { alpha: false })!, viewport, palette, ratio);
  drawRuler(painter);
  painter.inTracks(0, () => nameTracks(painter));
  painter.inTracks(viewport.gutter, () => drawPlot(painter, highlights));
  if (highlights.range) drawRange(painter, highlights.range);
}
