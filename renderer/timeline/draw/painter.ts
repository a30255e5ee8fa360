import type { Row } from '../../../shared/trace/layout';
import { clamp, scaleOf } from '../../../shared/trace/viewport';
import { RULER_HEIGHT, type Viewport } from '../viewport';
import type { Palette } from './palette';

export const TEXT_PADDING = 5;
const HATCH_PITCH = 6;

type PixelRange = readonly [left: number, right: number];

const hatches = new Map<string, CanvasPattern>();

function hatchOf(context: CanvasRenderingContext2D, colour: string, ratio: number): CanvasPattern {
  const key = `${colour} ${ratio}`;
  if (!hatches.has(key)) {
    const [side, dot] = [Math.round(HATCH_PITCH * ratio), Math.ceil(ratio)];
    const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
    const tile = canvas.getContext('2d')!;
    tile.fillStyle = colour;
    for (let i = 0; i < side; i++) tile.fillRect(i, side - 1 - i, dot, 1);
    const pattern = context.createPattern(canvas, 'repeat')!;
    pattern.setTransform(new DOMMatrix().scale(1 / ratio));
    hatches.set(key, pattern);
  }
  return hatches.get(key)!;
}

/** Draws on one frame. Inside the plot, x counts from the view's start and y from the first track. */
export class Painter {
  readonly x: (time: number) => number;
  /** By their y, the stretches that labels have taken. */
  private readonly taken = new Map<number, PixelRange[]>();
  private colour = '';
  private alpha = 1;
  private fade = 1;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly viewport: Viewport,
    readonly palette: Palette,
    private readonly ratio: number,
  ) {
    const scale = scaleOf(viewport.view, viewport.plotWidth);
    // A canvas loses precision on coordinates far outside it.
    this.x = (time) => clamp(scale(time), -2, viewport.plotWidth + 2);
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.font = palette.font;
    context.textBaseline = 'middle';
  }

  /** Snaps to device pixels, so that edges are sharp at any ratio. */
  fill(colour: string, x: number, y: number, width: number, height: number, opacity = 1): void {
    const left = this.snap(x);
    const top = this.snap(y);
    this.use(colour, opacity);
    this.context.fillRect(left, top, this.snap(x + width) - left, this.snap(y + height) - top);
  }

  /** Fills each stretch of each row with slanted lines. */
  hatch(colour: string, stretches: readonly PixelRange[], rows: readonly Row[]): void {
    const { context } = this;
    this.use(colour);
    context.fillStyle = hatchOf(context, colour, this.ratio);
    this.colour = '';
    for (const { y, height } of rows)
      for (const [left, right] of stretches) context.fillRect(left, y, right - left, height);
  }

  faded(opacity: number, draw: () => void): void {
    this.fade = opacity;
    draw();
    this.fade = 1;
    this.use(this.colour);
  }

  write(colour: string, text: string, x: number, y: number): void {
    this.use(colour);
    this.context.fillText(text, x, y);
  }

  reserve(y: number, stretch: PixelRange): void {
    this.taken.set(y, [...(this.taken.get(y) ?? []), stretch]);
  }

  /** Writes on a clear ground, unless another label has the place. */
  caption(colour: string, text: string, x: number, y: number): boolean {
    const right = x + this.widthOf(text);
    const taken = this.taken.get(y) ?? [];
    if (taken.some(([from, to]) => from < right + TEXT_PADDING && x < to + TEXT_PADDING))
      return false;
    this.reserve(y, [x, right]);
    this.fill(this.palette.background, x - 2, y - 7, right - x + 4, 13);
    this.write(colour, text, x, y);
    return true;
  }

  widthOf(text: string): number {
    return this.context.measureText(text).width;
  }

  shorten(text: string, room: number): string {
    const width = this.widthOf(text);
    if (width <= room) return text;
    const kept = Math.floor((text.length * room) / width) - 2;
    return kept > 0 ? `${text.slice(0, kept)}…` : '';
  }

  /** Below the ruler and right of `left`, scrolled as the tracks are. */
  inTracks(left: number, draw: () => void): void {
    const { context, viewport } = this;
    context.save();
    context.beginPath();
    context.rect(left, RULER_HEIGHT, viewport.width, viewport.height);
    context.clip();
    context.translate(left, RULER_HEIGHT - viewport.scrollTop);
    draw();
    this.use(this.colour);
    context.restore();
    this.colour = '';
  }

  /** The canvas parses a colour each time that it is set. */
  use(colour: string, opacity = 1): void {
    const alpha = opacity * this.fade;
    if (alpha !== this.alpha) this.context.globalAlpha = this.alpha = alpha;
    if (colour !== this.colour) this.context.fillStyle = this.colour = colour;
  }

  private snap(value: number): number {
    return Math.round(value * this.ratio) / this.ratio;
  }
}
