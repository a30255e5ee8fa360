import { formatDuration } from '../../shared/format';
import { commandKind } from '../../shared/opencl/command-types';
import type { Bar } from '../../shared/trace/bars';
import { commandAt, eventAt } from '../../shared/trace/columns';
import { ticksOf } from '../../shared/trace/ruler';
import { clamp, scaleOf } from '../../shared/trace/viewport';
import type { Palette } from './palette';
import { GUTTER, RULER_HEIGHT, type Scene } from './scene';

export interface Emphasis {
  readonly selected?: number;
  readonly hovered?: number;
}

/** How strong a kind's colour is in each phase before running. */
export const WAIT_OPACITY = { queued: 0.18, submitted: 0.42 };

const TEXT_PADDING = 5;
const LEAST_LABEL_ROOM = 16;

/** Draws one frame. Inside the plot, x counts from the view's start and y from the first track. */
class Painter {
  private readonly x: (time: number) => number;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly scene: Scene,
    private readonly palette: Palette,
    private readonly ratio: number,
  ) {
    const scale = scaleOf(scene.view, scene.plotWidth);
    // A canvas loses precision on coordinates far outside it.
    this.x = (time) => clamp(scale(time), -2, scene.plotWidth + 2);
  }

  paint({ selected, hovered }: Emphasis): void {
    const { context, scene, palette } = this;
    context.setTransform(this.ratio, 0, 0, this.ratio, 0, 0);
    context.font = palette.font;
    context.textBaseline = 'middle';
    this.fill(palette.background, 0, 0, scene.width, scene.height);
    this.ruler();
    this.within(0, () => this.tracks());
    this.within(GUTTER, () => {
      if (selected !== undefined) this.band(selected);
      this.bars();
      scene.bars.forEach((bar, i) => bar.row.phase === 'running' && this.label(bar, i));
      context.font = palette.smallFont;
      scene.bars.forEach((bar) => bar.row.phase === 'waiting' && this.waitLabel(bar));
      for (const bar of scene.bars) {
        if (bar.event === selected) this.outline(bar, 1.5);
        else if (bar.event === hovered) this.outline(bar, 1);
      }
    });
  }

  /** Snaps to device pixels, so that edges are sharp at any ratio. */
  private fill(colour: string, x: number, y: number, width: number, height: number): void {
    const snap = (value: number) => Math.round(value * this.ratio) / this.ratio;
    this.context.fillStyle = colour;
    this.context.fillRect(snap(x), snap(y), snap(x + width) - snap(x), snap(y + height) - snap(y));
  }

  private write(colour: string, text: string, x: number, y: number): void {
    this.context.fillStyle = colour;
    this.context.fillText(text, x, y);
  }

  private widthOf(text: string): number {
    return this.context.measureText(text).width;
  }

  private shorten(text: string, room: number): string {
    const width = this.widthOf(text);
    if (width <= room) return text;
    const kept = Math.floor((text.length * room) / width) - 2;
    return kept > 0 ? `${text.slice(0, kept)}…` : '';
  }

  private within(left: number, draw: () => void): void {
    const { context, scene } = this;
    context.save();
    context.beginPath();
    context.rect(left, RULER_HEIGHT, scene.width, scene.height);
    context.clip();
    context.translate(left, RULER_HEIGHT - scene.scrollTop);
    draw();
    context.restore();
  }

  private ruler(): void {
    const { scene, palette } = this;
    this.fill(palette.chrome, 0, 0, scene.width, RULER_HEIGHT);
    this.fill(palette.chrome, 0, 0, GUTTER, scene.height);
    this.fill(palette.line, 0, RULER_HEIGHT - 1, scene.width, 1);
    this.fill(palette.line, GUTTER - 1, 0, 1, scene.height);
    for (const { time, label } of ticksOf(scene.view, scene.plotWidth)) {
      const x = GUTTER + this.x(time);
      this.fill(palette.line, x, 0, 1, scene.height);
      if (x + TEXT_PADDING + this.widthOf(label) < scene.width)
        this.write(palette.muted, label, x + TEXT_PADDING, RULER_HEIGHT / 2);
    }
  }

  private tracks(): void {
    const { scene, palette } = this;
    for (const { queue, y, height, rows } of scene.layout.tracks) {
      if (y + height < scene.scrollTop || y > scene.scrollTop + scene.height) continue;
      this.write(
        palette.text,
        this.shorten(queue, GUTTER - 12),
        8,
        rows[0]!.y + rows[0]!.height / 2,
      );
      if (y > 0) this.fill(palette.line, 0, y - 1, scene.width, 1);
    }
  }

  /** Marks the selection's time across all tracks, even where its own bar is merged away. */
  private band(event: number): void {
    const { layout, scrollTop, height } = this.scene;
    const left = this.x(layout.trace.start[event]!);
    const width = Math.max(1, this.x(layout.trace.end[event]!) - left);
    this.fill(this.palette.selected, left, scrollTop, width, height);
  }

  private colourOf(event: number): string {
    return this.palette.kinds[commandKind(commandAt(this.scene.layout.trace, event).type)];
  }

  /** Zoomed out, each pixel has a bar of its own: those that touch and look alike are filled as one. */
  private bars(): void {
    const { bars } = this.scene;
    for (let i = 0; i < bars.length; i++) {
      const first = bars[i]!;
      while (first.count > 1 && bars[i + 1] && this.continues(bars[i]!, bars[i + 1]!)) i++;
      this.bar(first, bars[i]!.right);
    }
  }

  private continues(bar: Bar, next: Bar): boolean {
    const touches = next.row === bar.row && next.left - bar.right < 0.5;
    return touches && next.count > 1 && this.colourOf(next.event) === this.colourOf(bar.event);
  }

  private bar({ row, event, left, count }: Bar, right: number): void {
    const colour = this.colourOf(event);
    // A gap tells one bar from the next, where there is room for it.
    const end = count === 1 && right - left >= 4 ? right - 1 : right;
    if (row.phase === 'running') return this.fill(colour, left, row.y, end - left, row.height);
    const submit = clamp(this.x(this.scene.layout.trace.submit[event]!), left, end);
    this.context.globalAlpha = WAIT_OPACITY.queued;
    this.fill(colour, left, row.y, submit - left, row.height);
    this.context.globalAlpha = WAIT_OPACITY.submitted;
    this.fill(colour, submit, row.y, end - submit, row.height);
    this.context.globalAlpha = 1;
  }

  /** Names the longer of the two waits. A long submitted one is how a driver's compile shows. */
  private waitLabel({ row, event, left, right }: Bar): void {
    const room = right - Math.max(0, left) - 2 * TEXT_PADDING;
    if (room < LEAST_LABEL_ROOM) return;
    const { label, queued, submit, start } = eventAt(this.scene.layout.trace, event);
    const phase = submit - queued > start - submit ? 'queued' : 'submitted';
    const [from, to] = phase === 'queued' ? [queued, submit] : [submit, start];
    const text = `${label} ${phase} for ${formatDuration(to - from)}`;
    const x = Math.max(0, left, this.x(from)) + TEXT_PADDING;
    if (x + this.widthOf(text) < Math.min(right, this.x(to)))
      this.write(this.palette.text, text, x, row.y + row.height / 2);
  }

  /** Inside the bar if it fits; else in the gap beside it, of which each neighbour has half. */
  private label({ row, event, left, right }: Bar, index: number): void {
    const { bars, layout, plotWidth } = this.scene;
    const before = bars[index - 1];
    const after = bars[index + 1];
    const inside = right - Math.max(0, left) - 2 * TEXT_PADDING;
    const onLeft = (before?.row === row ? (left - before.right) / 2 : left) - 2 * TEXT_PADDING;
    const onRight =
      (after?.row === row ? (after.left - right) / 2 : plotWidth - right) - 2 * TEXT_PADDING;
    const room = Math.max(inside, onLeft, onRight);
    if (room < LEAST_LABEL_ROOM && inside < TEXT_PADDING) return;

    const name = commandAt(layout.trace, event).label;
    const full = `${name}  ${formatDuration(row.to[event]! - row.from[event]!)}`;
    const y = row.y + row.height / 2;
    if (inside === room || this.widthOf(name) <= inside) {
      const text = this.widthOf(full) <= inside ? full : this.shorten(name, inside);
      return this.write(this.palette.onBar, text, Math.max(0, left) + TEXT_PADDING, y);
    }
    const text = this.widthOf(full) <= room ? full : this.shorten(name, room);
    const x = onRight === room ? right + TEXT_PADDING : left - TEXT_PADDING - this.widthOf(text);
    this.write(this.palette.text, text, x, y);
  }

  private outline({ row, left, right }: Bar, width: number): void {
    this.context.strokeStyle = this.palette.text;
    this.context.lineWidth = row.phase === 'running' ? width : 0.5;
    this.context.strokeRect(
      Math.round(left) - 0.5,
      row.y - 0.5,
      Math.round(right - left),
      row.height + 1,
    );
  }
}

export function drawScene(
  canvas: HTMLCanvasElement,
  scene: Scene,
  palette: Palette,
  ratio: number,
  emphasis: Emphasis,
): void {
  const [width, height] = [Math.round(scene.width * ratio), Math.round(scene.height * ratio)];
  // Setting a size, even the same one, reallocates the bitmap.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  new Painter(canvas.getContext('2d')!, scene, palette, ratio).paint(emphasis);
}
