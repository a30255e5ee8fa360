import { formatDuration } from '../../../shared/format';
import { runningTime, type EventId } from '../../../shared/trace/events';
import { idOf } from '../../../shared/trace/layout';
import { clamp, spanOf, type TimeRange } from '../../../shared/trace/viewport';
import { ticksOf } from '../geometry/ruler';
import { RULER_HEIGHT, type Scene } from '../scene';
import { drawArrows } from './arrows';
import { drawBars, labelBars, outline, raiseWaits } from './bars';
import { drawCompiles, drawIdle, labelIdle, pointToBuild } from './gaps';
import type { Palette } from './palette';
import { Pen, TEXT_PADDING } from './pen';

export interface Emphasis {
  readonly selected?: EventId;
  readonly hovered?: EventId;
  readonly range?: TimeRange;
}

const UNMATCHED_OPACITY = 0.22;

function drawRuler(pen: Pen): void {
  const { scene, palette } = pen;
  const { width, height, gutter } = scene;
  pen.fill(palette.background, 0, 0, width, height);
  pen.fill(palette.chrome, 0, 0, width, RULER_HEIGHT);
  pen.fill(palette.chrome, 0, 0, gutter, height);
  pen.fill(palette.line, 0, RULER_HEIGHT - 1, width, 1);
  pen.fill(palette.line, gutter - 1, 0, 1, height);
  for (const { time, label } of ticksOf(scene.view, scene.plotWidth)) {
    const x = gutter + pen.x(time);
    pen.fill(palette.line, x, 0, 1, height);
    if (x + TEXT_PADDING + pen.widthOf(label) < width)
      pen.write(palette.muted, label, x + TEXT_PADDING, RULER_HEIGHT / 2);
  }
}

function nameTracks(pen: Pen): void {
  const { scene, palette } = pen;
  for (const { queue, host, y, height, rows } of scene.tracks) {
    const name = pen.shorten(queue, scene.gutter - 10);
    pen.write(host ? palette.muted : palette.text, name, 7, rows[0]!.y + rows[0]!.height / 2);
    pen.fill(palette.line, 0, y + height - 1, scene.width, 1);
  }
}

function drawRange(pen: Pen, range: TimeRange): void {
  const { gutter, plotWidth, height } = pen.scene;
  const { accent, selected, background } = pen.palette;
  const [from, to] = [pen.x(range.from), pen.x(range.to)];
  if (to < 0 || from > plotWidth) return;
  const left = gutter + Math.max(0, from);
  pen.fill(selected, left, 0, gutter + to - left, height);
  for (const edge of [from, to]) if (edge >= 0) pen.fill(accent, gutter + edge, 0, 1, height);
  const text = formatDuration(Math.round(spanOf(range)));
  const width = pen.widthOf(text) + 2 * TEXT_PADDING;
  const x = gutter + clamp((from + to - width) / 2, 0, plotWidth - width);
  pen.fill(accent, x, 1, width, RULER_HEIGHT - 3);
  pen.write(background, text, x + TEXT_PADDING, RULER_HEIGHT / 2);
}

function drawPlot(pen: Pen, { selected, hovered }: Emphasis): void {
  const { shown, bars, matches, scrollTop, height } = pen.scene;
  const gaps = drawIdle(pen);
  drawCompiles(pen);
  if (selected !== undefined) {
    // This marks the selection even where its own bar is merged away.
    const { from, to } = runningTime(shown.trace, selected);
    const width = Math.max(1, pen.x(to) - pen.x(from));
    pen.fill(pen.palette.selected, pen.x(from), scrollTop, width, height);
  }
  pen.faded(matches ? UNMATCHED_OPACITY : 1, () => drawBars(pen, bars));
  if (matches) drawBars(pen, matches);
  labelBars(pen, matches ?? bars);
  if (selected !== undefined && selected >= 0) raiseWaits(pen, selected);
  labelIdle(pen, gaps);
  pointToBuild(pen);
  drawArrows(pen, [selected, hovered]);
  for (const bar of matches ?? bars) {
    const id = idOf(bar.row, bar.event);
    if (id === selected || id === hovered) outline(pen, bar, id === selected ? 1.5 : 1);
  }
}

export function drawFrame(
  canvas: HTMLCanvasElement,
  scene: Scene,
  palette: Palette,
  ratio: number,
  emphasis: Emphasis,
): void {
  const [width, height] = [Math.round(scene.width * ratio), Math.round(scene.height * ratio)];
  if (!width || !height) return;
  // Setting a size, even the same one, reallocates the bitmap.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = new Pen(canvas.getContext('2d', { alpha: false })!, scene, palette, ratio);
  drawRuler(pen);
  pen.inTracks(0, () => nameTracks(pen));
  pen.inTracks(scene.gutter, () => drawPlot(pen, emphasis));
  if (emphasis.range) drawRange(pen, emphasis.range);
}
