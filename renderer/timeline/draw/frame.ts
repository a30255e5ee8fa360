import { formatDuration } from '../../../shared/format';
import { runningTime, type EventId } from '../../../shared/trace/events';
import { deviceOfGap, gapById } from '../../../shared/trace/gaps';
import { idOf } from '../../../shared/trace/layout';
import { clamp, shifted, spanOf, type TimeRange } from '../../../shared/trace/viewport';
import { ticksOf } from '../geometry/ruler';
import { idleTitle, type Viewport } from '../viewport';
import { drawArrows } from './arrows';
import { drawBars } from './bars';
import { drawCompiles, pointToBuild } from './builds';
import { drawIdle, labelIdle } from './idle';
import { labelBars, raiseWaits } from './labels';
import type { Palette } from './palette';
import { Painter, TEXT_PADDING } from './painter';

export interface Highlights {
  readonly selected?: EventId;
  readonly hovered?: EventId;
  readonly gap?: number;
  readonly hoveredGap?: number;
  readonly range?: TimeRange;
}

const KEPT_TAIL = 2;
const UNMATCHED_OPACITY = 0.22;

function drawRuler(painter: Painter): void {
  const { viewport, palette } = painter;
  const { width, height, gutter, ruler, offset } = viewport;
  painter.fill(palette.background, 0, 0, width, height);
  painter.fill(palette.chrome, 0, 0, width, ruler);
  painter.fill(palette.chrome, 0, 0, gutter, height);
  painter.fill(palette.line, 0, ruler - 1, width, 1);
  painter.fill(palette.line, gutter - 1, 0, 1, height);
  for (const { time, label } of ticksOf(shifted(viewport.view, offset), viewport.plotWidth)) {
    const x = gutter + painter.x(time - offset);
    painter.fill(palette.line, x, 0, 1, height);
    if (ruler && x + TEXT_PADDING + painter.widthOf(label) < width)
      painter.write(palette.muted, label, x + TEXT_PADDING, ruler / 2);
  }
}

function nameTracks(painter: Painter): void {
  const { viewport, palette } = painter;
  for (const { queue, host, y, height, rows } of viewport.tracks) {
    const name = painter.shorten(queue, viewport.gutter - 10, KEPT_TAIL);
    painter.write(host ? palette.muted : palette.text, name, 7, rows[0]!.y + rows[0]!.height / 2);
    painter.fill(palette.line, 0, y + height - 1, viewport.width, 1);
  }
  for (const device of viewport.devices) {
    const name = painter.shorten(idleTitle(device), viewport.gutter - 10, KEPT_TAIL);
    painter.write(palette.muted, name, 7, device.y + device.height / 2);
    painter.fill(palette.line, 0, device.y + device.height + 2, viewport.width, 1);
  }
}

function drawRange(painter: Painter, range: TimeRange): void {
  const { gutter, plotWidth, height, ruler } = painter.viewport;
  const { accent, selected, background } = painter.palette;
  const [from, to] = [painter.x(range.from), painter.x(range.to)];
  if (to < 0 || from > plotWidth) return;
  const left = gutter + Math.max(0, from);
  painter.fill(selected, left, 0, gutter + to - left, height);
  for (const edge of [from, to]) if (edge >= 0) painter.fill(accent, gutter + edge, 0, 1, height);
  if (!ruler) return;
  const text = formatDuration(Math.round(spanOf(range)));
  const width = painter.widthOf(text) + 2 * TEXT_PADDING;
  const x = gutter + clamp((from + to - width) / 2, 0, plotWidth - width);
  painter.fill(accent, x, 1, width, ruler - 3);
  painter.write(background, text, x + TEXT_PADDING, ruler / 2);
}

function drawPlot(painter: Painter, { selected, hovered, gap, hoveredGap }: Highlights): void {
  const { shown, bars, matches, devices, scrollTop, height } = painter.viewport;
  const all = shown.layout.devices;
  const marked =
    selected === undefined
      ? gap !== undefined && gapById(all, gap)
      : runningTime(shown.trace, selected);
  if (marked) {
    // This marks the selection even where its own bar is merged away.
    const width = Math.max(1, painter.x(marked.to) - painter.x(marked.from));
    painter.fill(painter.palette.selected, painter.x(marked.from), scrollTop, width, height);
  }
  for (const device of devices) drawIdle(painter, device);
  const labelCompiles = drawCompiles(painter);
  painter.faded(matches ? UNMATCHED_OPACITY : 1, () => drawBars(painter, bars));
  if (matches) drawBars(painter, matches);

  const ends = drawArrows(painter, [selected, hovered]);
  labelCompiles();
  labelBars(painter, matches ?? bars, ends);
  if (selected !== undefined && selected >= 0) raiseWaits(painter, selected);
  for (const device of devices) labelIdle(painter, device);
  pointToBuild(painter);

  for (const { row, event, left, right } of matches ?? bars) {
    const id = idOf(row, event);
    if (id !== selected && id !== hovered) continue;
    painter.outline(row, [left, right], row.phase === 'waiting' ? 0.5 : id === selected ? 1.5 : 1);
  }
  for (const id of [gap, hoveredGap]) {
    if (id === undefined) continue;
    const { from, to } = gapById(all, id);
    painter.outline(deviceOfGap(all, id), [painter.x(from), painter.x(to)], id === gap ? 1.5 : 1);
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
